import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { StartError } from "@/broker/start-error";
import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import { importClientProperties } from "@/lib/contract/import-client";
import { readTextFile } from "./text-file";

/** Reads a `client.properties` and the stores that it names, which are relative to it. */
export function readClientConfig(path: string): ClusterSettings {
  const text = readTextFile(path);
  try {
    const { settings, files } = importClientProperties(text);
    for (const store of ["trustStore", "keyStore"] as const) {
      const parts = files[store].map((file) => readFileSync(resolve(dirname(path), file)));
      if (parts.length > 0) settings[store] = Buffer.concat(parts).toString("base64");
    }
    return settings;
  } catch (error) {
    throw new StartError(`${path}: ${(error as Error).message}`);
  }
}
