import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startApacheKafka } from "@/e2e/support/apache-kafka";
import { freePort } from "@/e2e/support/network";
import { poll } from "@/e2e/support/poll";
import { RawConnection } from "@/e2e/support/raw-connection";
import {
  AlterClientQuotas,
  DescribeClientQuotas,
  FindCoordinator,
  InitProducerId,
  ListGroups,
  ListTransactions,
} from "@/lib/wire/messages";

/** One of the two brokers that get the same requests. */
export interface Side {
  port: number;
  /** The SASL listener of a secured broker. */
  loginPort: number;
  /** Resolves once every change that the broker has acknowledged is also in effect. */
  settle(): Promise<void>;
  restart(): Promise<void>;
  stop(): Promise<void>;
}

export type Setup = "open" | "secured" | "tuned";

export const PLAIN_USERS = ["alice", "bob"];
export const PLAIN_PASSWORD = "plain-secret";

/** Settings away from their defaults, whose effects the "tuned" scenarios look for. */
const TUNED_SETTINGS = {
  "auto.create.topics.enable": "false",
  "delete.topic.enable": "false",
  "broker.rack": "shelf",
  "num.partitions": "3",
  "log.retention.minutes": "600",
  "compression.type": "gzip",
  "socket.request.max.bytes": "100000",
  "fetch.max.bytes": "1024",
  "max.incremental.fetch.session.cache.slots": "0",
  "max.request.partition.size.limit": "2",
  "offset.metadata.max.bytes": "4",
  "group.max.size": "1",
  "group.consumer.max.size": "1",
  "group.consumer.assignors": "range",
  "group.consumer.min.heartbeat.interval.ms": "10",
  "group.consumer.min.session.timeout.ms": "100",
  "transaction.max.timeout.ms": "700000",
  "transactional.id.expiration.ms": "3000",
  "transaction.remove.expired.transaction.cleanup.interval.ms": "100",
  "offsets.retention.check.interval.ms": "100",
  "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
  "allow.everyone.if.no.acl.found": "true",
};

function settingsOf(setup: Setup, loginPort: number): Record<string, string> {
  const common = {
    "node.id": "0",
    "group.initial.rebalance.delay.ms": "0",
    "group.min.session.timeout.ms": "100",
    "group.consumer.assignment.interval.ms": "0",
    "transaction.abort.timed.out.transaction.cleanup.interval.ms": "100",
    "log.cleaner.backoff.ms": "100",
    "log.retention.check.interval.ms": "100",
  };
  if (setup === "open") return common;
  if (setup === "tuned") return { ...common, ...TUNED_SETTINGS };

  const modules = "org.apache.kafka.common.security";
  const users = PLAIN_USERS.map((user) => `user_${user}="${PLAIN_PASSWORD}"`).join(" ");
  return {
    ...common,
    listeners: `LOGIN://127.0.0.1:${loginPort}`,
    "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,LOGIN:SASL_PLAINTEXT",
    "listener.name.login.sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
    "listener.name.login.plain.sasl.jaas.config": `${modules}.plain.PlainLoginModule required ${users};`,
    "listener.name.login.scram-sha-256.sasl.jaas.config": `${modules}.scram.ScramLoginModule required;`,
    "listener.name.login.scram-sha-512.sasl.jaas.config": `${modules}.scram.ScramLoginModule required;`,
    "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
    "super.users": "User:ANONYMOUS",
  };
}

/** Kafka makes and loads its coordinators on first use, and refuses requests meanwhile. */
async function awaitCoordinators(port: number) {
  const connection = new RawConnection(port);
  const succeeded = ({ errorCode }: { errorCode: number }) => errorCode === 0;
  for (const keyType of [0, 1]) {
    await poll(() => connection.send(FindCoordinator, { key: "ready", keyType }, 3), succeeded);
  }
  const ready = { transactionalId: "ready", transactionTimeoutMs: 1_000 };
  await poll(() => connection.send(InitProducerId, ready), succeeded);
  await poll(() => connection.send(ListGroups, {}), succeeded);
  await poll(() => connection.send(ListTransactions, { stateFilters: [], producerIdFilters: [] }), succeeded);
  connection.close();
}

let barrierValue = 1_000_000;

/**
 * Kafka's controller answers before the broker has applied a change. Changes are applied in order, and become
 * visible a moment before they take effect, so seeing two later ones proves that the earlier one is done.
 */
async function passBarrier(port: number) {
  const connection = new RawConnection(port);
  const entity = [{ entityType: "client-id", entityName: "barrier" }];
  const filter = { components: [{ entityType: "client-id", matchType: 0, match: "barrier" }], strict: true };
  for (const value of [++barrierValue, ++barrierValue]) {
    const ops = [{ key: "producer_byte_rate", value, remove: false }];
    await connection.send(AlterClientQuotas, { entries: [{ entity, ops }], validateOnly: false });
    await poll(
      () => connection.send(DescribeClientQuotas, filter),
      ({ entries }) => entries?.[0]?.values[0]?.value === value,
      1,
    );
  }
  connection.close();
}

export async function startApacheSide(setup: Setup): Promise<Side> {
  const loginPort = await freePort();
  const promptness = {
    "controller.quorum.append.linger.ms": "0",
    "group.consumer.assignor.offload.enable": "false",
    "log.initial.task.delay.ms": "0",
  };
  const kafka = await startApacheKafka({ settings: { ...settingsOf(setup, loginPort), ...promptness } });
  const { port } = kafka.nodes[0];
  await awaitCoordinators(port);
  return {
    port,
    loginPort,
    settle: () => passBarrier(port),
    async restart() {
      await kafka.nodes[0].kill("SIGTERM");
      await kafka.start();
      await awaitCoordinators(port);
      await passBarrier(port);
    },
    stop: kafka.stop,
  };
}

export async function startOspreySide(setup: Setup): Promise<Side> {
  const { startEngine } = await import("@/broker/engine");
  const [port, loginPort] = [await freePort(), await freePort()];
  const dataDir = await mkdtemp(join(tmpdir(), "osprey-differential-"));
  const settings = settingsOf(setup, loginPort);
  if (settings.listeners) settings.listeners = `PLAINTEXT://127.0.0.1:${port},${settings.listeners}`;
  async function start() {
    const started = await startEngine({
      dataDir,
      port,
      settings,
      onLog: ({ level, message }) => level === "error" && console.error(message),
    });
    await awaitCoordinators(port);
    return started;
  }

  let engine = await start();
  return {
    port,
    loginPort,
    // Osprey gets no grace: what it has acknowledged must be in effect.
    settle: async () => {},
    async restart() {
      await engine.stop();
      engine = await start();
    },
    async stop() {
      await engine.stop();
      await rm(dataDir, { recursive: true });
    },
  };
}
