import { expect, onTestFinished } from "vitest";
import { Cluster } from "../cluster";
import { readSettings } from "../config/settings";
import { TestClient } from "./client";
import { FakeClock, nextTurn } from "./fake-clock";
import { FakeDisk } from "./fake-disk";
import { TestProducer } from "./producer";
import { batchOf, requestsOver } from "./requests";

/** Enough turns of the event loop for whatever is under way to end. */
const SETTLING_TURNS = 300;

/** A whole broker, with only the clock, the disk and the sockets faked. */
export async function testBroker(settings = {}, disk = new FakeDisk(), brokerCount = 1) {
  const send = (...request) => self.client.send(...request);
  const self = {
    ...requestsOver(send),
    send,
    disk,
    clock: new FakeClock(),
    reports: [],
    connect: (endpoint) => new TestClient(self.broker, endpoint),
    /** The common requests, over a new connection to one broker. */
    via(nodeId) {
      const client = new TestClient(self.cluster.brokers.get(nodeId));
      const send = (...request) => client.send(...request);
      return { ...requestsOver(send), send };
    },
    produce: (topic, records, options = {}) =>
      self.produceBatch(topic, batchOf(records, options.timestamp ?? self.clock.now(), options), options),
    async producer(transactionalId = null, protocol = 2, timeoutMs = 60_000) {
      const producer = new TestProducer(send, () => self.clock.now(), transactionalId, protocol);
      expect((await producer.init(timeoutMs)).errorCode).toBe(0);
      return producer;
    },
    async settle() {
      for (let turn = 0; turn < SETTLING_TURNS; turn++) await nextTurn();
    },
    async advanceMs(durationMs) {
      self.clock.advance(durationMs);
      await self.settle();
    },
    async start(onDisk, count = self.cluster?.configs.size ?? brokerCount) {
      self.client?.drop();
      self.disk = onDisk;
      self.clock = new FakeClock(self.clock.now());
      const report = (level, message) => self.reports.push(`${level}: ${message}`);
      const host = { clock: self.clock, disk: onDisk, report };
      self.cluster = await Cluster.open(host, "/data", readSettings(settings, report), count);
      [self.broker] = self.cluster.brokers.values();
      self.client = self.connect();
    },
    /** `whileStopped` may tamper with the files. */
    async restart(whileStopped = () => {}) {
      await self.cluster.close();
      whileStopped();
      await self.start(self.disk);
    },
    kill(whileStopped = () => {}) {
      whileStopped();
      return self.start(self.disk.afterKill());
    },
    cutPower: () => self.start(self.disk.afterPowerCut()),
  };
  await self.start(disk);
  await self.createCoordinators();
  // A handler that throws is reported with its stack.
  onTestFinished(() => expect(self.reports.filter((report) => report.includes("\n    at "))).toEqual([]));
  return self;
}

/** Tells whether a promise has settled yet, without waiting for it. */
export function watch(promise) {
  const watched = { isDone: false, promise };
  const finish = (value) => Object.assign(watched, { isDone: true, value });
  promise.then(finish, finish);
  return watched;
}
