import { mkdir, readdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/lib/db/testing/test-database";
import { ensureBuilt } from "../support/osprey";

const ROOT = join(import.meta.dirname, "../..");

const PROGRAM = `
import kafkajs from "kafkajs";
import { startBroker } from "osprey-kafka";

const broker = await startBroker({ brokers: 3, topics: [{ name: "orders" }] });
await broker.stopBroker(0);
const kafka = new kafkajs.Kafka({ brokers: broker.bootstrapServers.split(","), logLevel: 0 });
const producer = kafka.producer();
await producer.connect();
const [sent] = await producer.send({ topic: "orders", messages: [{ value: "a" }] });
await producer.disconnect();
const states = (await broker.brokers()).map(({ state }) => state);
await broker.stop();
// @ts-expect-error: the options are typed
const refusal = await startBroker({ brokers: "many" }).catch((error) => error.name);
console.log(JSON.stringify({ offset: sent?.baseOffset, states, refusal }));
`;

test("another project imports startBroker with its types, uses it, exits by itself and leaves nothing", async () => {
  await ensureBuilt();
  const [project, scratch] = [await temporaryFolder(), await temporaryFolder()];
  await mkdir(join(project, "node_modules"));
  for (const [name, path] of [
    ["osprey-kafka", ROOT],
    ["kafkajs", join(ROOT, "node_modules/kafkajs")],
  ]) {
    await symlink(path, join(project, "node_modules", name));
  }
  await writeFile(join(project, "program.mjs"), PROGRAM);

  const check =
    "--noEmit --strict --allowJs --checkJs --skipLibCheck --module nodenext --target es2022 program.mjs";
  await execa(join(ROOT, "node_modules/.bin/tsc"), check.split(" "), { cwd: project });
  const { stdout } = await execa(process.execPath, ["program.mjs"], {
    cwd: project,
    env: { TMPDIR: scratch },
  });
  expect(JSON.parse(stdout)).toEqual({
    offset: "0",
    states: ["stopped", "running", "running"],
    refusal: "StartError",
  });
  expect(await readdir(scratch)).toEqual([]);
});
