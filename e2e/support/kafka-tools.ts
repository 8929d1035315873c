import { join } from "node:path";
import { execa } from "execa";
import { mavenJars, QUICK_JVM_FLAGS } from "./java";

export const KAFKA_VERSION = "4.4.0";
export const QUIET_LOGGING = "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn";

const TOOL_CLASSES = {
  acls: "AclCommand",
  "broker-api-versions": "BrokerApiVersionsCommand",
  configs: "ConfigCommand",
  "console-consumer": "consumer.ConsoleConsumer",
  "console-producer": "ConsoleProducer",
  "consumer-groups": "consumer.group.ConsumerGroupCommand",
  "consumer-perf-test": "ConsumerPerformance",
  "delete-records": "DeleteRecordsCommand",
  "dump-log": "DumpLogSegments",
  "get-offsets": "GetOffsetShell",
  groups: "GroupsCommand",
  "leader-election": "LeaderElectionCommand",
  "log-dirs": "LogDirsCommand",
  "metadata-quorum": "MetadataQuorumCommand",
  "producer-perf-test": "ProducerPerformance",
  "reassign-partitions": "reassign.ReassignPartitionsCommand",
  topics: "TopicCommand",
  transactions: "TransactionsCommand",
};

export type KafkaTool = keyof typeof TOOL_CLASSES;

/** The folder with Apache Kafka's server, clients, tools and Streams, fetched from Maven on first use. */
export function kafkaJars(version = KAFKA_VERSION) {
  const artifacts = ["kafka_2.13", "kafka-tools", "kafka-streams"];
  return mavenJars(`kafka-${version}`, [
    ...artifacts.map((artifact) => `org.apache.kafka:${artifact}:${version}`),
    "org.slf4j:slf4j-simple:1.7.36",
  ]);
}

/** The arguments of `java` that put Kafka on the class path and keep its logging to warnings. */
export async function kafkaJvmArgs(version = KAFKA_VERSION) {
  return ["-cp", join(await kafkaJars(version), "*"), QUIET_LOGGING];
}

/** The arguments of `java` that do what `kafka-TOOL.sh ARGS` does. */
export async function kafkaToolArgs(tool: KafkaTool, args: string[], jvmFlags = QUICK_JVM_FLAGS) {
  return [...jvmFlags, ...(await kafkaJvmArgs()), `org.apache.kafka.tools.${TOOL_CLASSES[tool]}`, ...args];
}

/** Runs one of Kafka's tools to its end and gives what it printed. Rejects if it exits with an error. */
export async function kafkaTool(tool: KafkaTool, args: string[], input = "") {
  const { stdout } = await execa("java", await kafkaToolArgs(tool, args), { input });
  return stdout;
}
