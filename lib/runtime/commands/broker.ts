import { startEngine } from "@/broker/engine";
import { runUntilSignal } from "../lifetime";
import { brokerOptions } from "../settings/broker-options";
import type { Settings } from "../settings/load";

export function runBroker(settings: Settings) {
  return runUntilSignal(async (onStop) => {
    const broker = await startEngine(
      brokerOptions(settings, settings.ephemeral ? undefined : settings["data-dir"]),
    );
    onStop(() => broker.stop());
    const registry = broker.registryUrl ? `\nIts schema registry is on ${broker.registryUrl}` : "";
    console.log(`Osprey's broker is ready on ${broker.bootstrapServers}${registry}`);
  });
}
