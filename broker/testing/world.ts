import assert from "node:assert/strict";
import { Cluster } from "../cluster";
import { withMove } from "../controller/leadership";
import { attempt } from "../refusal";
import { Disconnected, TestClient } from "./client";
import { FakeClock, nextTurn } from "./fake-clock";
import { FakeDisk } from "./fake-disk";

const MAX_TURNS = 200_000;
const SETTINGS = new Map([
  ["osprey.disk.reserve.bytes", "0"],
  ["log.cleaner.backoff.ms", "400"],
  ["log.flush.offset.checkpoint.interval.ms", "700"],
  ["broker.session.timeout.ms", "300"],
  ["replica.lag.time.max.ms", "200"],
  ["leader.imbalance.check.interval.seconds", "1"],
]);
/** What a real client would retry unchanged, at the same broker or another. */
const RETRIABLE = /"(errorCode|partitionErrorCode)":(6|14|15|16|19|51|56)\b/;

export function unlessDisconnected(error) {
  if (!(error instanceof Disconnected)) throw error;
}

/** A cluster on a fake disk, and all that can go wrong with it, at points that the seed picks. */
export class World {
  clients = new Map();
  faults = { powerCuts: 0, kills: 0, fullDisks: 0, stops: 0, pauses: 0, wipes: 0, moves: 0 };
  hasFaults = false;
  bugs = [];

  constructor(
    public random,
    public brokerCount,
  ) {
    this.clock = new FakeClock();
    this.boot(new FakeDisk(random));
  }

  boot(disk) {
    this.disconnect(() => true);
    Object.assign(this, {
      disk,
      cluster: undefined,
      isBusy: false,
      stopping: undefined,
      clock: new FakeClock(this.clock.now()),
    });
    let changesLeft = 5 + this.random.below(150 * this.brokerCount ** 2);
    disk.onChange = () => {
      if (this.hasFaults && this.disk === disk && --changesLeft === 0) this.crash();
    };
    const report = (_level, message) => message.includes("\n    at ") && this.bugs.push(message);
    const host = { clock: this.clock, disk, report };
    // The start waits a turn, as a crash can come in the middle of any write.
    nextTurn()
      .then(() => Cluster.open(host, "/data", SETTINGS, this.brokerCount))
      .then(
        (cluster) => {
          if (this.disk === disk) this.cluster = cluster;
        },
        (error) => this.bugs.push(error.stack),
      );
  }

  crash() {
    const isPowerCut = this.random.chance(0.75);
    this.faults[isPowerCut ? "powerCuts" : "kills"]++;
    this.boot(isPowerCut ? this.disk.afterPowerCut({ tears: true }) : this.disk.afterKill());
  }

  disconnect(isAffected) {
    for (const [client, nodeId] of this.clients) {
      if (!isAffected(nodeId)) continue;
      client.drop();
      this.clients.delete(client);
    }
  }

  async runUntil(work) {
    let isDone = false;
    const done = work.finally(() => {
      isDone = true;
    });
    done.catch(() => {});
    for (let turn = 0; !isDone; turn++) {
      assert.deepEqual(this.bugs, []);
      assert.ok(turn < MAX_TURNS, "the clients make no progress");
      await nextTurn();
      if (!this.cluster) continue;
      this.clock.advance(this.random.below(12 / this.brokerCount));
      if (!this.hasFaults || this.random.chance(0.05)) this.disk.freeBytes = Number.POSITIVE_INFINITY;
      if (!this.hasFaults || !this.cluster) continue;
      if (this.random.chance(0.004 / this.brokerCount)) {
        this.disk.freeBytes = this.random.below(1500);
        this.faults.fullDisks++;
      }
      if (this.brokerCount > 1 && !this.isBusy && this.random.chance(0.02)) this.disturb();
    }
    return done;
  }

  /** Stops, wipes, pauses or starts one broker, or moves a partition. */
  async disturb() {
    const { cluster, disk, random } = this;
    const { metadata, leadership, controller } = cluster.shared;
    const nodeId = random.pick(controller.nodeIds);
    const broker = cluster.brokers.get(nodeId);
    const action =
      !broker || broker.isPaused ? "start" : random.pick(["stops", "pauses", "moves", "none", "none"]);
    this.isBusy = true;
    if (action in this.faults) this.faults[action]++;
    try {
      if (action === "start") {
        await cluster.startBroker(nodeId, async () => {});
        for (const client of this.clients.keys()) client.connection.wake();
      } else if (action === "stops") {
        this.stopping = nodeId;
        await cluster.stopBroker(
          nodeId,
          () => this.cluster === cluster && this.disconnect((id) => id === nodeId),
        );
        const isNeeded = [...metadata.topic.values()].some(({ partitions }) =>
          partitions.some(({ isr }) => isr.includes(nodeId)),
        );
        if (!isNeeded && random.chance(0.5)) {
          this.faults.wipes++;
          await disk.remove(`/data/broker-${nodeId}`);
        }
      } else if (action === "pauses") {
        await cluster.pauseBroker(nodeId);
      } else if (action === "moves") {
        const { id } = random.pick([...metadata.topic.values()]);
        const target = [
          ...new Set([nodeId, random.pick(controller.nodeIds), random.pick(controller.nodeIds)]),
        ];
        await leadership.edit((edits) => {
          const topic = metadata.topic.get(id);
          attempt(() => edits.set(topic, 0, withMove(topic.partitions[0], target)));
        });
      }
    } catch (error) {
      // A full disk can refuse any of these.
      if (error.code !== 56 && error.code !== "ENOSPC") this.bugs.push(error.stack);
    }
    if (this.cluster === cluster) Object.assign(this, { isBusy: false, stopping: undefined });
  }

  async untilAllInSync() {
    const isSettled = ({ move, isr, replicas }) => !move && isr.length === replicas.length;
    const topics = () => [...this.cluster.shared.metadata.topic.values()];
    while (!this.cluster || !topics().every(({ partitions }) => partitions.every(isSettled)))
      await nextTurn();
  }

  replicaContents(topic, partition) {
    const { replicas } = this.cluster.shared.metadata.topicsByName.get(topic).partitions[partition];
    const logs = replicas.map((nodeId) => this.cluster.brokers.get(nodeId).logs.partition(topic, partition));
    return logs.map(({ segments }) =>
      Buffer.concat(segments.map(({ file }) => file.readAll())).toString("base64"),
    );
  }

  /** One connection, which tries the next broker whenever its own fails it. */
  connection() {
    let client = { isClosed: true };
    let nodeId = 0;
    let connecting;
    const moveOn = () => {
      client = { isClosed: true };
      nodeId = (nodeId + 1) % this.brokerCount;
    };
    const connect = async () => {
      while (client.isClosed) {
        const broker = nodeId === this.stopping ? undefined : this.cluster?.brokers.get(nodeId);
        if (broker && !broker.isPaused) {
          client = new TestClient(broker);
          this.clients.set(client, nodeId);
        } else {
          moveOn();
          await nextTurn();
        }
      }
      connecting = undefined;
    };
    // Requests that are sent together share one attempt to connect, and so keep their order.
    const once = async (...request) => {
      if (client.isClosed) connecting ??= nextTurn().then(connect);
      await connecting;
      return client.send(...request);
    };
    const retrying = async (...request) => {
      for (;;) {
        const reply = await once(...request).catch(unlessDisconnected);
        const text = JSON.stringify(reply, (key, value) =>
          key === "records" || typeof value === "bigint" ? 0 : value,
        );
        if (reply && !RETRIABLE.test(text)) return reply;
        this.clients.delete(client);
        moveOn();
        await nextTurn();
      }
    };
    return { once, retrying, moveOn };
  }
}
