import type { Logger } from "pino";
import type { Alerts } from "@/lib/alerts/alerts";
import type { Actor } from "@/lib/auth/credentials";
import type { People } from "@/lib/auth/people";
import type { ConnectWatch } from "@/lib/connect/watch";
import type { EmbeddedBroker } from "@/lib/contract/brokers";
import type { Database } from "@/lib/db/database";
import type { Demo } from "@/lib/demo/demo";
import type { History } from "@/lib/history/history";
import type { Replays } from "@/lib/messages/transfer/replays";
import type { Monitor } from "@/lib/monitor/monitor";
import type { ConnectionStore } from "./connections/store";

/** The one side door to the embedded cluster. */
interface Engine extends Record<"startBroker" | "stopBroker" | "pauseBroker", (id: number) => Promise<void>> {
  brokers(): Promise<EmbeddedBroker[]>;
}

/** The running parts, which lib/runtime makes and joins. */
export interface Services extends People {
  log: Logger;
  database: Database;
  history: History;
  alerts: Alerts;
  /** Clusters come and go while Osprey runs. */
  monitors: ReadonlyMap<string, Monitor>;
  /** The Kafka Connect of each cluster that has one. */
  connects: WeakMap<Monitor, ConnectWatch | undefined>;
  connections: ConnectionStore;
  /** Makes the monitors follow a change to a stored cluster. */
  followConnections: (changed: string) => Promise<void>;
  replays: Replays;
  /** Null without an embedded broker. */
  demo: Demo | null;
  engine: Engine | null;
}

export interface Context {
  services: Services;
  /** Null when nobody is signed in. */
  actor: Actor | null;
  /** The caller's IP address. */
  address: string;
  /** Sets the session cookie, or with null clears it. Only a REST call can. */
  setSession?: (secret: string | null) => void;
  /** Names the download that a REST call answers with. */
  sendAs?: (fileName: string, type: string) => void;
}
