import { execa } from "execa";
import { kafkaTool } from "../kafka-tools";
import { type Access, accessEnvironment, type Client, librdkafkaConfig } from "./job";
import { kafkajsDriver } from "./kafkajs";
import { type Command, goProgram, javaProgram, pythonProgram } from "./programs";

const JOB_TIMEOUT_MS = 120_000;

const asInput = (lines: string[]) => lines.map((line) => `${line}\n`).join("");

/** A program in this folder, which takes the job's fields from its environment, in capitals. */
function program(command: () => Promise<Command>): Required<Client> {
  async function run(access: Access, job: object, lines: string[] = []) {
    const fields = Object.entries(job).map(([name, value]) => [name.toUpperCase(), String(value)]);
    const env = { ...accessEnvironment(access), ...Object.fromEntries(fields) };
    const [file, args] = await command();
    const { stdout } = await execa(file, args, {
      env,
      input: asInput(lines),
      lines: true,
      timeout: JOB_TIMEOUT_MS,
    });
    return stdout;
  }
  return {
    produce: (access, { lines, topic, compression = "none" }) =>
      run(access, { action: "produce", topic, compression }, lines),
    consume: (access, job) => run(access, { action: "consume", ...job }),
    copy: (access, job) => run(access, { action: "copy", ...job }),
  };
}

/** Runs kcat to its end and gives the lines that it printed. */
export async function kcat(access: Access, args: string[], lines: string[] = []) {
  const config = Object.entries(librdkafkaConfig(access)).flatMap(([key, value]) => [
    "-X",
    `${key}=${value}`,
  ]);
  const options = { input: asInput(lines), lines: true, timeout: JOB_TIMEOUT_MS } as const;
  const { stdout } = await execa("kcat", ["-b", access.bootstrapServers, ...config, "-q", ...args], options);
  return stdout;
}

/** Every committed record of a topic, outside any group, in one of kcat's formats. */
export function readTopic(access: Access, topic: string, format = "%k:%s") {
  return kcat(access, ["-C", "-t", topic, "-e", "-X", "fetch.wait.max.ms=10", "-f", `${format}\n`]);
}

const kcatDriver: Client = {
  produce: (access, { topic, lines, compression = "none" }) =>
    kcat(access, ["-P", "-t", topic, "-K:", "-X", `compression.codec=${compression}`], lines),
  consume: (access, { topic, group, count }) =>
    kcat(access, [
      "-G",
      group,
      "-X",
      "auto.offset.reset=earliest",
      "-c",
      String(count),
      "-f",
      "%k:%s\n",
      topic,
    ]),
};

/** Plain connections only. */
export const consoleTools: Client = {
  produce: ({ bootstrapServers }, { topic, lines, compression = "none" }) =>
    kafkaTool(
      "console-producer",
      `--bootstrap-server ${bootstrapServers} --topic ${topic} --compression-codec ${compression}
       --reader-property parse.key=true --reader-property key.separator=:`.split(/\s+/),
      asInput(lines),
    ),
  async consume({ bootstrapServers }, { topic, group, count }) {
    const printed = await kafkaTool(
      "console-consumer",
      `--bootstrap-server ${bootstrapServers} --topic ${topic} --group ${group} --from-beginning
       --max-messages ${count} --timeout-ms ${JOB_TIMEOUT_MS}
       --formatter-property print.key=true --formatter-property key.separator=:`.split(/\s+/),
    );
    return printed.split("\n").filter((line) => line.includes(":"));
  },
};

export const CLIENTS = {
  java: program(() => javaProgram("Client")),
  kcat: kcatDriver,
  "confluent-kafka": program(() => pythonProgram("confluent.py")),
  kafkajs: kafkajsDriver,
  "kafka-python": program(() => pythonProgram("kafka_python.py")),
  "franz-go": program(() => goProgram("franz-go")),
  sarama: program(() => goProgram("sarama")),
} satisfies Record<string, Client>;
