import { StartError } from "@/broker/start-error";
import type { Settings } from "./load";

export const EMBEDDED_CLUSTER = "local";

/** Which clusters the dashboard watches. */
export function planClusters(settings: Settings) {
  const { given, cluster } = settings;
  // A later entry of the same name replaces the earlier, as a flag does the file.
  const remote = [...new Map(cluster.map((entry) => [entry.name, entry])).values()];
  const asked = given.has("brokers") || given.has("broker-port");
  const embedded = !settings["no-broker"] && (remote.length === 0 || asked);

  if (!embedded && remote.length === 0) {
    throw new StartError("With --no-broker there is nothing to watch. Add --cluster NAME=HOST:PORT.");
  }
  if (!embedded && settings.demo) {
    throw new StartError("--demo runs only on the embedded broker. Add --brokers 1, without --no-broker.");
  }
  if (embedded && remote.some(({ name }) => name === EMBEDDED_CLUSTER)) {
    throw new StartError(`The embedded cluster is named ${EMBEDDED_CLUSTER}. Give --cluster another name.`);
  }
  return { embedded, remote };
}
