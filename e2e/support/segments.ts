import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";

/** The segment files of a topic's partitions, wherever they lie under a broker's data folder. */
export async function segmentFiles(dataDir: string, topic: string) {
  const entries = await readdir(dataDir, { recursive: true, withFileTypes: true });
  return entries
    .filter(({ name, parentPath }) => name.endsWith(".log") && basename(parentPath).startsWith(`${topic}-`))
    .map(({ name, parentPath }) => join(parentPath, name))
    .sort();
}

const CODEC_NAMES = ["none", "gzip", "snappy", "lz4", "zstd"];
const LENGTH_AT = 8;
const ATTRIBUTES_AT = 21;

/** The codecs of a topic's stored batches. Clients that doubt a broker send plain batches without a word. */
export async function storedCodecs(dataDir: string, topic: string) {
  const codecs = new Set<string | undefined>();
  for (const file of await segmentFiles(dataDir, topic)) {
    const bytes = await readFile(file);
    for (let at = 0; at < bytes.length; at += LENGTH_AT + 4 + bytes.readInt32BE(at + LENGTH_AT)) {
      codecs.add(CODEC_NAMES[bytes.readInt16BE(at + ATTRIBUTES_AT) & 7]);
    }
  }
  return [...codecs];
}
