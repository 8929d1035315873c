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

export interface BrokerOptions {
  /** Where the data is kept. Without it, a temporary folder is used and removed by `stop()`. */
  dataDir?: string;
  /** The address to listen on, 127.0.0.1 by default. The `listeners` setting replaces it. */
  host?: string;
  /** A free port by default. The `listeners` setting replaces it. */
  port?: number;
  /** Kafka's own broker settings, such as `num.partitions`. */
  settings?: Record<string, string>;
  topics?: DeclaredTopic[];
  /** Receives what the broker reports. By default warnings and errors go to standard error. */
  onLog?: (entry: LogEntry) => void;
}

export interface BrokerHandle {
  /** `host:port` of the first listener, for a client's `bootstrap.servers`. */
  bootstrapServers: string;
  /** `host:port` of every listener, by its name. */
  listeners: Record<string, string>;
  /** Closes connections, flushes the logs and frees the data folder. */
  stop(): Promise<void>;
}

export function logToConsole({ level, message }: LogEntry): void {
  if (level !== "info") console.error(`osprey: ${message}`);
}

/** What the broker's thread tells the one that started it. */
export type WorkerMessage = { log: LogEntry } | { ready: Omit<BrokerHandle, "stop"> };
