import { on } from "node:events";
import { pipeline } from "node:stream/promises";
import type { Worker } from "node:worker_threads";
import { isRefusal, refusal } from "@/lib/contract/errors";
import { formatBytes } from "@/lib/contract/format";
import { packError } from "../thread/protocol";
import { Feed } from "./feed";
import { MEMORY_BYTES, type Order, type Reply, type TopicSource } from "./protocol";
import { asFile, firstRows } from "./results";
import { openSandbox } from "./sandbox";
import { parseStatement } from "./statement";
import { attachTopics } from "./tables";

/** DuckDB's limit covers neither single large values nor the rest of the process. */
const MAX_PROCESS_BYTES = MEMORY_BYTES + 512 * 2 ** 20;
const WATCH_MS = 50;
const MAX_PROBLEM_LENGTH = 2000;

const reply = (message: Reply) => process.send?.(message);
/** An orderly exit would wait for DuckDB's threads. */
const die = () => process.kill(process.pid, "SIGKILL");

function explain(error: unknown) {
  if (isRefusal(error)) return error;
  const problem = (error as Error).message
    .replace("Failed to extract statements: ", "")
    .slice(0, MAX_PROBLEM_LENGTH);
  if (problem.startsWith("Out of Memory"))
    return refusal("SQL_TOO_LARGE", { size: formatBytes(MEMORY_BYTES) });
  return refusal(problem.includes("Malformed JSON") ? "SQL_NOT_JSON" : "SQL_FAILED", { problem });
}

/** Answers one order. The host ends the process afterwards. */
export async function serve(reader: Worker): Promise<void> {
  process.on("disconnect", die);
  if (!process.connected) die();
  const inbox = on(process, "message");
  const receive = async <Message>() => (await inbox.next()).value[0] as Message;
  const connection = await openSandbox(MEMORY_BYTES);
  const order = await receive<Order>();
  setInterval(() => process.memoryUsage.rss() > MAX_PROCESS_BYTES && die(), WATCH_MS);

  const feed = new Feed(reader);
  try {
    const statement = await parseStatement(connection, order.sql);
    reply({ names: [...new Set(statement.tables.map(({ name }) => name))], defined: statement.defined });
    const topics = await receive<TopicSource[]>();
    const tables = topics.map((topic) => feed.tableOf(topic));
    const result = await connection.stream(await attachTopics(connection, statement, tables));
    if ("limit" in order) {
      reply({ result: { ...(await firstRows(result, order.limit)), reads: feed.reads() } });
    } else {
      const isMasked = topics.some(({ source }) => source.masks.length > 0);
      await pipeline(asFile(result, order.format, isMasked), process.stdout, { end: false });
      const holed = feed.reads().find(({ expired }) => expired > 0);
      if (holed) throw refusal("RECORDS_DELETED", { topic: holed.topic, count: holed.expired });
      process.stdout.end(() => reply({ result: null }));
    }
  } catch (error) {
    reply({ failure: feed.failure ?? packError(explain(error)) });
  }
}
