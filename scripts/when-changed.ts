import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMPS = "dist/.stamps";

function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => name !== "testing" && name !== "generated" && !name.includes(".test."))
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/** Runs a build step unless its output exists and its inputs are what they were the last time. */
export async function whenChanged(
  name: string,
  inputs: string[],
  output: string,
  step: () => Promise<unknown>,
) {
  const hash = createHash("sha256");
  for (const file of [...inputs, "package-lock.json"].flatMap(filesIn))
    hash.update(file).update(readFileSync(file));
  const fingerprint = hash.digest("hex");

  const stamp = join(STAMPS, name);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint) return;
  console.error(`Building the ${name}`);
  rmSync(stamp, { force: true });
  await step();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, fingerprint);
}
