// npm run bench -- [SCENARIO]... [--scale 0.1] [--runs 3]. docs/performance.md has the method.
import { cpus, totalmem } from "node:os";
import { Argument, Command, InvalidArgumentError } from "commander";
import installPeers from "../support/global-setup";
import { KAFKA_VERSION } from "../support/kafka-tools";
import { bulk, threeBrokers } from "./bulk";
import { compaction } from "./compaction";
import { consoleTools } from "./console";
import { largeCluster } from "./large-cluster";
import { largeFill } from "./large-fill";
import { latency } from "./latency";
import { offsetReset } from "./offset-reset";
import { produceAcksAll, produceAcksOne } from "./produce";
import { markdownTable, type Row, type Scenario } from "./report";
import { search } from "./search";
import { smallRequests } from "./small-requests";
import { sql } from "./sql";
import { startUp } from "./start-up";
import { transfers } from "./transfers";

const SCENARIOS: Record<string, Scenario> = {
  "start-up": startUp,
  "produce-acks-1": produceAcksOne,
  "produce-acks-all": produceAcksAll,
  "small-requests": smallRequests,
  latency,
  bulk,
  "three-brokers": threeBrokers,
  compaction,
  "offset-reset": offsetReset,
  "large-fill": largeFill,
  "large-cluster": largeCluster,
  search,
  sql,
  transfers,
  console: consoleTools,
};

function positive(text: string) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number above 0.");
  return Number(text);
}

const command = new Command("bench")
  .addArgument(new Argument("[scenarios...]", "all by default").choices(Object.keys(SCENARIOS)))
  .option("--scale <factor>", "multiplies the amount of work", positive, 1)
  .option("--runs <count>", "measurements for each figure", positive, 3)
  .parse();
const { scale, runs } = command.opts<{ scale: number; runs: number }>();

await installPeers();
const rows: Row[] = [];
for (const [name, scenario] of Object.entries(SCENARIOS)) {
  if (command.args.length > 0 && !command.args.includes(name)) continue;
  const startedMs = performance.now();
  const measured = await scenario({ runs, scaled: (amount) => Math.ceil(amount * scale) });
  console.error(
    `${name} took ${Math.round((performance.now() - startedMs) / 1000)} s\n${markdownTable(measured)}\n`,
  );
  rows.push(...measured);
}

const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(
  `Apache Kafka ${KAFKA_VERSION}; Node ${process.version}; ${machine}; scale ${scale}; ${runs} runs.\n`,
);
console.log(markdownTable(rows));
