import { readSettings } from "./config/settings";

/** A topic that is created at start unless it exists. */
export interface DeclaredTopic {
  name: string;
  partitions?: number;
  /** Kafka's topic settings, such as `cleanup.policy`. */
  configs?: Record<string, string>;
}

export interface LogEntry {
  level: "info" | "warn" | "error";
  message: string;
}

export const MAX_BROKERS = 9;

export interface BrokerOptions {
  /** How many brokers to run, on consecutive ports. One by default. */
  brokers?: number;
  /** Where the data is kept. Without it, a temporary folder is used and removed by `stop()`. */
  dataDir?: string;
  /** The address to listen on, 127.0.0.1 by default. The `listeners` setting replaces it. */
  host?: string;
  /** A free port by default. The `listeners` setting replaces it. */
  port?: number;
  /** Kafka's own broker settings, such as `num.partitions`. */
  settings?: Record<string, string>;
  topics?: DeclaredTopic[];
  /** Serves each broker's Prometheus metrics on a free loopback port; see `metricsUrl`. */
  metrics?: boolean;
  /** Receives what the broker reports. By default warnings and errors go to standard error. */
  onLog?: (entry: LogEntry) => void;
}

export interface BrokerStatus {
  id: number;
  /** `host:port` of its first listener. */
  address: string;
  state: "running" | "paused" | "stopped";
}

export interface BrokerHandle {
  /** Each broker's `host:port` on the first listener, for a client's `bootstrap.servers`. */
  bootstrapServers: string;
  /** The same for every listener, by its name. */
  listeners: Record<string, string>;
  /** For a serializer's `schema.registry.url`, unless `osprey.registry.enable` is false. */
  registryUrl?: string;
  /** With the `metrics` option: where they are, with `{id}` in the place of a broker's id. */
  metricsUrl?: string;
  brokers(): Promise<BrokerStatus[]>;
  /** Stops one broker in good order. Its partitions have new leaders when this resolves. */
  stopBroker(id: number): Promise<void>;
  /** Freezes one broker: it accepts connections, and neither answers nor copies. */
  pauseBroker(id: number): Promise<void>;
  /** Starts a stopped broker, or lets a paused one go on. */
  startBroker(id: number): Promise<void>;
  /** Closes connections, flushes the logs and frees the data folder. */
  stop(): Promise<void>;
}

/** Throws what a start with these `settings` would. */
export function checkSettings(settings: Record<string, string>): void {
  readSettings(settings, () => undefined);
}

export function logToConsole({ level, message }: LogEntry): void {
  if (level !== "info") console.error(`osprey: ${message}`);
}

/** What the broker's thread tells the one that started it. */
export type WorkerMessage =
  | { log: LogEntry }
  | { ready: Pick<BrokerHandle, "bootstrapServers" | "listeners" | "registryUrl" | "metricsUrl"> }
  | { callId: number; result?: unknown; error?: unknown };

export interface WorkerCall {
  method: "brokers" | "startBroker" | "stopBroker" | "pauseBroker" | "stop";
  brokerId: number;
  callId: number;
}
