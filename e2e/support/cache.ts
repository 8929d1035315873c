import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";

const cacheRoot = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "osprey-tests");

/**
 * The folder that `build` fills, kept between runs until `inputs` change. It is built aside and renamed into
 * place, so an interrupted or concurrent run never sees half of it.
 */
export async function cached(name: string, inputs: unknown, build: (folder: string) => Promise<unknown>) {
  const digest = createHash("sha256").update(JSON.stringify(inputs)).digest("hex").slice(0, 12);
  const folder = join(cacheRoot, `${name}-${digest}`);
  if (existsSync(folder)) return folder;

  await mkdir(cacheRoot, { recursive: true });
  const partial = await mkdtemp(`${folder}.partial-`);
  try {
    await build(partial);
    await rename(partial, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
  return folder;
}
