import { freePort } from "../support/network";
import { writeOrders } from "../support/orders";
import { type Osprey, startOsprey } from "../support/osprey";
import { type Contestant, withBroker } from "./contestants";
import type { Plan } from "./report";
import { CLUSTER } from "./watching";

export const JSON_TOPIC = "orders";

/** By default it rests for a second whenever its queue fills, and waits half a second at the end. */
const KCAT_AT_ITS_BEST =
  "-X queued.min.messages=10000000 -X queued.max.messages.kbytes=2000000 -X fetch.wait.max.ms=10";

export interface Orders {
  kafka: Contestant;
  osprey: Osprey;
  count: number;
  /** A shell command that prints every value of a topic. */
  kcat(topic: string): string;
}

/** Apache Kafka with 2 M JSON orders, and an Osprey that watches it as `CLUSTER` and is its schema registry. */
export function withOrders<Result>({ scaled }: Plan, use: (orders: Orders) => Promise<Result>) {
  return withBroker("kafka", async (kafka) => {
    const { bootstrapServers } = kafka;
    const count = scaled(2_000_000);
    await kafka.start();
    await writeOrders(bootstrapServers, JSON_TOPIC, count);
    const registryPort = await freePort();
    const osprey = await startOsprey({
      pages: false,
      args: [
        ...["--cluster", `${CLUSTER}=${bootstrapServers}`, "--sample-interval", "5s"],
        ...["--set", `osprey.registry.port=${registryPort}`],
        ...["--schema-registry", `${CLUSTER}=http://127.0.0.1:${registryPort}`],
      ],
    });
    const kcat = (topic: string) => `kcat -C -e -q ${KCAT_AT_ITS_BEST} -b ${bootstrapServers} -t ${topic}`;
    return use({ kafka, osprey, count, kcat }).finally(osprey.stop);
  });
}
