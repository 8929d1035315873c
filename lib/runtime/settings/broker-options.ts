import { join } from "node:path";
import type { BrokerOptions } from "@/broker/options";
import type { Settings } from "./load";

/** The broker's folder is the same with and without the dashboard, so either can open what the other wrote. */
export function brokerOptions(settings: Settings, dataDir: string | undefined): BrokerOptions {
  return {
    dataDir: dataDir && join(dataDir, "broker"),
    brokers: settings.brokers,
    host: settings["broker-host"],
    port: settings["broker-port"],
    settings: Object.fromEntries(settings.set),
    topics: settings.topics,
  };
}
