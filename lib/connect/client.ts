import { HttpService, path, type ServiceSettings, unlessMissing } from "@/lib/kafka/http-service";

/** A worker may contact the connector's database before it answers. */
const SLOW_MS = 60_000;

export type Config = Record<string, string>;

export interface RunState {
  /** RUNNING, PAUSED, STOPPED, FAILED, RESTARTING or UNASSIGNED. */
  state: string;
  worker_id: string;
  trace?: string;
}

export interface Status {
  name: string;
  type?: string;
  connector: RunState;
  tasks: (RunState & { id: number })[];
}

export interface Definition {
  name: string;
  type: string;
  required: boolean;
  default_value: string | null;
  importance: string;
  documentation: string | null;
}

interface Validation {
  configs: {
    definition: Definition | null;
    value: { name: string; errors: string[]; recommended_values: string[] } | null;
  }[];
}

export interface Connector {
  status: Status;
  config: Config;
}

/** A connector that no worker has taken up yet has no status. */
const unassigned = (name: string): Status => ({
  name,
  connector: { state: "UNASSIGNED", worker_id: "" },
  tasks: [],
});

/** Kafka Connect's REST API. It throws `ServiceError`. */
export class ConnectClient {
  readonly #passwordNames = new Map<string, string[]>();

  private constructor(private readonly http: HttpService) {}

  static of(settings: ServiceSettings): ConnectClient | undefined {
    const http = HttpService.of(settings, "connect");
    return http && new ConnectClient(http);
  }

  async connectors(): Promise<Connector[]> {
    type Expanded = Record<string, { status?: Status; info?: { config: Config } }>;
    const all = await this.http.get<Expanded>("/connectors?expand=status&expand=info");
    return Object.entries(all).map(([name, { status, info }]) => ({
      status: status ?? unassigned(name),
      config: info?.config ?? {},
    }));
  }

  async status(name: string): Promise<Status> {
    return (
      (await this.http.get<Status>(path`/connectors/${name}/status`).catch(unlessMissing)) ?? unassigned(name)
    );
  }

  config(name: string): Promise<Config> {
    return this.http.get(path`/connectors/${name}/config`);
  }

  /** Those that it has read or written, unless the worker does not track them. */
  async topics(name: string): Promise<string[]> {
    type Reply = Record<string, { topics: string[] }>;
    const reply = await this.http.get<Reply>(path`/connectors/${name}/topics`).catch(() => undefined);
    return reply?.[name]?.topics ?? [];
  }

  plugins(): Promise<{ class: string; type: string; version?: string }[]> {
    return this.http.get("/connector-plugins");
  }

  /** The settings that a plugin calls passwords. Workers before Kafka 3.2 do not tell. */
  async passwordNames({ "connector.class": plugin = "" }: Config): Promise<string[]> {
    const known = this.#passwordNames.get(plugin);
    if (known || !plugin) return known ?? [];
    const definitions = await this.http
      .get<Definition[]>(path`/connector-plugins/${plugin}/config`)
      .catch(unlessMissing);
    const names = (definitions ?? []).flatMap(({ name, type }) => (type === "PASSWORD" ? name : []));
    if (definitions) this.#passwordNames.set(plugin, names);
    return names;
  }

  async validate(config: Config): Promise<Validation["configs"]> {
    const target = path`/connector-plugins/${config["connector.class"] ?? ""}/config/validate`;
    return (await this.http.call<Validation>("PUT", target, config, SLOW_MS)).configs;
  }

  create(name: string, config: Config) {
    return this.http.call("POST", "/connectors", { name, config }, SLOW_MS);
  }

  update(name: string, config: Config) {
    return this.http.call("PUT", path`/connectors/${name}/config`, config, SLOW_MS);
  }

  turn(name: string, verb: "pause" | "resume") {
    return this.http.call("PUT", path`/connectors/${name}/${verb}`);
  }

  /** A worker before Kafka 3.0 ignores the query, and restarts no task. */
  restart(name: string, onlyFailed: boolean) {
    const target = path`/connectors/${name}/restart?includeTasks=true&onlyFailed=${`${onlyFailed}`}`;
    return this.http.call("POST", target, undefined, SLOW_MS);
  }

  restartTask(name: string, task: number) {
    return this.http.call("POST", path`/connectors/${name}/tasks/${task}/restart`, undefined, SLOW_MS);
  }

  delete(name: string) {
    return this.http.call("DELETE", path`/connectors/${name}`, undefined, SLOW_MS);
  }
}
