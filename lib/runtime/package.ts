import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The same from the sources and from a bundle. */
export const packageRoot = dirname(createRequire(import.meta.url).resolve("osprey-kafka/package.json"));
