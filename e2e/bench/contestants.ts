import { prepareApacheKafka } from "../support/apache-kafka";
import { prepareBrokerProcess } from "../support/broker-process";

/** A broker process that is ready to be started. */
export interface Contestant {
  port: number;
  bootstrapServers: string;
  dataDir: string;
  /** Of all its processes. */
  pids(): (number | undefined)[];
  start(): Promise<void>;
  /** kill -9; the data stays. */
  kill(): Promise<unknown>;
  stop(): Promise<void>;
}

export interface SetUp {
  /** For both. */
  settings?: Record<string, string>;
  /** Makes Kafka sync every write before it answers, as Osprey does. */
  syncing?: boolean;
  brokers?: number;
}

/** What `kafka-server-start.sh` passes, so that the peer is the Kafka that people run. */
const SERVER_JVM_FLAGS = [
  ...["-Xms1G", "-Xmx1G", "-server", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20", "-XX:MaxInlineLevel=15"],
  ...["-XX:InitiatingHeapOccupancyPercent=35", "-XX:+ExplicitGCInvokesConcurrent"],
];

/** What the scripts of Kafka's tools pass. */
export const TOOL_JVM_FLAGS = ["-Xmx512M", "-server", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20"];

async function prepareKafka({ settings: shared, syncing, brokers }: SetUp): Promise<Contestant> {
  const settings = {
    // Each pass deletes its topic, and Kafka would keep the gigabyte for a minute.
    "log.segment.delete.delay.ms": "0",
    "log.initial.task.delay.ms": "0",
    "offsets.topic.num.partitions": "50",
    ...(syncing && { "log.flush.interval.messages": "1" }),
    ...shared,
  };
  const kafka = await prepareApacheKafka({ settings, nodes: brokers, jvmFlags: SERVER_JVM_FLAGS });
  return {
    ...kafka,
    port: kafka.nodes[0]?.port as number,
    pids: () => kafka.nodes.map((node) => node.pid()),
  };
}

async function prepareOsprey({ settings, brokers }: SetUp): Promise<Contestant> {
  const broker = await prepareBrokerProcess({ settings, brokers });
  return { ...broker, pids: () => [broker.pid()] };
}

const CONTESTANTS = { osprey: prepareOsprey, kafka: prepareKafka };

export type Name = keyof typeof CONTESTANTS;
export type Both = Record<Name, Contestant>;
export type Results<Result> = Record<Name, Result[]>;

/** Gives a new broker to `use`, which starts it, and removes it afterwards. */
export async function withBroker<Result>(
  name: Name,
  use: (broker: Contestant) => Promise<Result>,
  setUp: SetUp = {},
) {
  const broker = await CONTESTANTS[name](setUp);
  try {
    return await use(broker);
  } finally {
    await broker.stop();
  }
}

/** Both run throughout, and the one that is not being measured idles. */
export async function withBoth<Result>(
  setUp: (name: Name) => SetUp | Promise<SetUp>,
  use: (brokers: Both) => Promise<Result>,
) {
  const [forOsprey, forKafka] = [await setUp("osprey"), await setUp("kafka")];
  const run = async (brokers: Both) => {
    await Promise.all([brokers.kafka.start(), brokers.osprey.start()]);
    return use(brokers);
  };
  return withBroker(
    "osprey",
    (osprey) => withBroker("kafka", (kafka) => run({ osprey, kafka }), forKafka),
    forOsprey,
  );
}

/** Measures the two in turn, changing who goes first, so that a drifting machine favours neither. */
export async function alternate<Result>(runs: number, measure: (name: Name) => Promise<Result>) {
  const results: Results<Result> = { osprey: [], kafka: [] };
  const order: Name[] = ["kafka", "osprey"];
  for (let run = 0; run < runs; run++, order.reverse()) {
    for (const name of order) results[name].push(await measure(name));
  }
  return results;
}

/** The same, after one run of each that is not counted. */
export async function alternateWarm<Result>(runs: number, measure: (name: Name) => Promise<Result>) {
  await alternate(1, measure);
  return alternate(runs, measure);
}

/** One figure of each result, as the two sides of a row. */
export function sides<Field extends string>({ osprey, kafka }: Results<Record<Field, number>>, field: Field) {
  return { osprey: osprey.map((result) => result[field]), peer: kafka.map((result) => result[field]) };
}
