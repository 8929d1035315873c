import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { execa } from "execa";

const FOLDER = "lib/db/generated";

/** The small query compiler starts sooner and takes less memory, and query plans are cached anyway. */
async function generate(provider: string, model: string) {
  const schema = `${FOLDER}/${provider}.prisma`;
  const head = `
    datasource db {
      provider = "${provider}"
    }
    generator client {
      provider = "prisma-client"
      output = "./${provider}"
      importFileExtension = ""
      compilerBuild = "small"
    }`;
  await writeFile(schema, `${head}\n${model}`);
  // Generating needs no schema engine, but Prisma downloads one unless this names a file.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
  await execa("prisma", ["generate", "--schema", schema], { env, preferLocal: true });
}

/** A Prisma client is tied to one kind of database, so each gets its own from the one model. */
export async function generateClients() {
  const model = await readFile("prisma/model.prisma", "utf8");
  // Prisma refuses a folder that an interrupted build left half written.
  await rm(FOLDER, { recursive: true, force: true });
  await mkdir(FOLDER, { recursive: true });
  await Promise.all(["sqlite", "mysql"].map((provider) => generate(provider, model)));
}
