import { startEngine } from "@/broker/engine";
import { runUntilSignal } from "../lifetime";
import { createLog } from "../log";
import { brokerOptions } from "../settings/broker-options";
import type { Settings } from "../settings/load";

export function runBroker(settings: Settings) {
  return runUntilSignal(async (onStop) => {
    const log = createLog(settings["log-level"]);
    const broker = await startEngine({
      ...brokerOptions(settings, settings.ephemeral ? undefined : settings["data-dir"]),
      onLog: ({ level, message }) => log[level](message),
    });
    onStop(() => broker.stop());
    const registry = broker.registryUrl ? `\nIts schema registry is on ${broker.registryUrl}` : "";
    console.log(`Osprey's broker is ready on ${broker.bootstrapServers}${registry}`);
  });
}
