import { readFileSync } from "node:fs";
import { prepareApacheKafka } from "../support/apache-kafka";
import { prepareBrokerProcess } from "../support/broker-process";

/** A broker process that is ready to be started. */
export interface Contestant {
  port: number;
  bootstrapServers: string;
  pid(): number | undefined;
  start(): Promise<void>;
  stop(): Promise<void>;
}

/** What `kafka-server-start.sh` passes, so that the peer is the Kafka that people run. */
const SERVER_JVM_FLAGS = [
  ...["-Xms1G", "-Xmx1G", "-server", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20", "-XX:MaxInlineLevel=15"],
  ...["-XX:InitiatingHeapOccupancyPercent=35", "-XX:+ExplicitGCInvokesConcurrent"],
];

async function prepareKafka(): Promise<Contestant> {
  // Each pass deletes its topic, and Kafka would keep the gigabyte for a minute.
  const settings = { "log.segment.delete.delay.ms": "0", "offsets.topic.num.partitions": "50" };
  const kafka = await prepareApacheKafka({ settings, jvmFlags: SERVER_JVM_FLAGS });
  return { ...(kafka.nodes[0] as (typeof kafka.nodes)[number]), ...kafka };
}

export const CONTESTANTS = { osprey: (): Promise<Contestant> => prepareBrokerProcess(), kafka: prepareKafka };

export type Name = keyof typeof CONTESTANTS;
export type Results<Result> = Record<Name, Result[]>;

/** Gives a new broker to `use`, which starts it, and removes it afterwards. */
export async function withBroker<Result>(name: Name, use: (broker: Contestant) => Promise<Result>) {
  const broker = await CONTESTANTS[name]();
  try {
    return await use(broker);
  } finally {
    await broker.stop();
  }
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

/** One figure of each result, as the two sides of a row. */
export function sides<Field extends string>({ osprey, kafka }: Results<Record<Field, number>>, field: Field) {
  return { osprey: osprey.map((result) => result[field]), kafka: kafka.map((result) => result[field]) };
}

const CLOCK_TICKS_PER_SECOND = 100;

/** What a process has used, over all its threads, as Linux counts it. */
export function usage(broker: Pick<Contestant, "pid">) {
  const read = (file: string) => readFileSync(`/proc/${broker.pid()}/${file}`, "utf8");
  const megabytes = (field: string) =>
    (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(read("status"))?.[1]) * 1024) / 1e6;
  const [userTicks, systemTicks] = read("stat")
    .replace(/^.*\) /, "")
    .split(" ")
    .slice(11);
  return {
    cpuSeconds: (Number(userTicks) + Number(systemTicks)) / CLOCK_TICKS_PER_SECOND,
    residentMb: megabytes("VmRSS"),
    peakMb: megabytes("VmHWM"),
  };
}
