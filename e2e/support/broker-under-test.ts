import { prepareApacheKafka } from "./apache-kafka";
import { type BrokerProcessOptions, prepareBrokerProcess } from "./broker-process";
import { type KafkaTool, kafkaTool } from "./kafka-tools";

export const TESTING_APACHE = process.env.INTEROP_BROKER === "apache";

/**
 * An `osprey broker` process. With `INTEROP_BROKER=apache` it is Apache Kafka instead, which shows that a test
 * asks only for what Kafka does.
 */
export async function startBrokerUnderTest(options: BrokerProcessOptions = {}) {
  const prepare = TESTING_APACHE ? prepareApacheKafka : prepareBrokerProcess;
  const broker = await prepare(options);
  await broker.start();
  return {
    ...broker,
    port: Number(broker.bootstrapServers.split(":")[1]),
    /** Runs one of Kafka's tools. The arguments are split at white space. */
    tool: (tool: KafkaTool, args: string) =>
      kafkaTool(tool, ["--bootstrap-server", broker.bootstrapServers, ...args.split(/\s+/)]),
  };
}
