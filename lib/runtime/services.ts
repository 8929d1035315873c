import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import type { Logger } from "pino";
import type { BrokerHandle } from "@/broker/options";
import { Alerts } from "@/lib/alerts/alerts";
import { withRuleSignals } from "@/lib/alerts/signals";
import { createSealer } from "@/lib/auth/sealer";
import { ConnectWatch } from "@/lib/connect/watch";
import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import { digest } from "@/lib/db/digest";
import { DatabaseUnavailableError } from "@/lib/db/errors";
import { Leases } from "@/lib/db/leases";
import { Demo } from "@/lib/demo/demo";
import { History } from "@/lib/history/history";
import { securityOf } from "@/lib/kafka/security/settings";
import { Replays } from "@/lib/messages/transfer/replays";
import { historySample } from "@/lib/monitor/history-sample";
import { Monitor } from "@/lib/monitor/monitor";
import { ConnectionStore, type Definition } from "@/lib/operations/connections/store";
import type { Services } from "@/lib/operations/context";
import { settleRunIfIdle } from "@/lib/operations/reassignments/runs";
import { connectDatabase } from "./database";
import { fixedClusters } from "./fixed-clusters";
import type { OnStop } from "./lifetime";
import { startPeople } from "./people";
import { EMBEDDED_CLUSTER } from "./settings/clusters";
import type { Settings } from "./settings/load";
import { Watchlist } from "./watchlist";

interface Options {
  settings: Settings;
  dataDir: string;
  log: Logger;
  /** For the links in notifications. */
  url: string;
  broker: Promise<BrokerHandle> | undefined;
  /** Those that the settings define. */
  clusters: Map<string, ClusterSettings>;
  onStop: OnStop;
}

/** A random value that is made once and then kept. */
function keptRandom(path: string): string {
  if (!existsSync(path)) writeFileSync(path, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
  return readFileSync(path, "utf8").trim();
}

/** Starts the dashboard's parts and joins them. */
export async function startServices(options: Options): Promise<Services> {
  const { settings, dataDir, log, url, onStop } = options;
  const sampleIntervalMs = settings["sample-interval"];
  const retentionMs = settings["history-retention"];

  const database = await connectDatabase(dataDir, (available) => {
    if (available) log.info("The database answers again");
    else log.warn("The database is not answering. Sampling goes on, and history will catch up");
  });
  onStop(() => database.close());
  const onError = (err: unknown) => {
    if (!(err instanceof DatabaseUnavailableError))
      log.error({ err }, "Background work failed and will be tried again");
  };

  const instance = keptRandom(join(dataDir, "instance-id"));
  const owners = new Map<string, string>();
  const leased = { [Symbol.iterator]: () => owners.values() };
  const leases = new Leases(database, digest(instance, hostname(), dataDir), leased);
  await leases.start();
  onStop(() => leases.stop());

  const shared = {
    database,
    owners,
    holder: (owner: string) => leases.holder(owner),
    sampleIntervalMs,
    retentionMs,
    onError,
  };
  const history = new History(shared);
  onStop(() => history.stop());
  const sealer = createSealer(process.env.OSPREY_SECRET_KEY || keptRandom(join(dataDir, "secret-key")));
  const alerts = new Alerts({ ...shared, history, sealer, url });
  onStop(() => alerts.stop());
  const people = await startPeople(options, database, sealer);
  await alerts.rules.addDefaultsOnce();

  const connects = new WeakMap<Monitor, ConnectWatch | undefined>();
  function onSample(monitor: Monitor) {
    const { name, snapshot, problem, intervalMs } = monitor;
    // Connect may be slow, so what it answers now is for the next sample's alerts.
    const connect = connects.get(monitor)?.reading;
    void connects.get(monitor)?.sample();
    const observation = { cluster: name, time: Date.now(), snapshot, problem, intervalMs, connect };
    if (snapshot) void history.record(withRuleSignals(historySample(name, snapshot), observation));
    void alerts.observe(observation);
    settleRunIfIdle(database, monitor).catch(onError);
  }

  const broker = await options.broker;
  const isEmbedded = (name: string) => broker !== undefined && name === EMBEDDED_CLUSTER;
  const fixed = fixedClusters(options.clusters, broker);
  const connections = new ConnectionStore(database, sealer, fixed);

  async function watch({ name, settings, locked }: Definition) {
    if (locked)
      return void log.warn(`The cluster ${name} was saved under another secret key, and is not watched.`);
    // Instances that share a database know a cluster by its name, but each has a `local` of its own.
    const owner = isEmbedded(name) ? digest(name, instance) : digest(name);
    owners.set(name, owner);
    await leases.renew(Date.now(), [owner]).catch(onError);
    const { bootstrapServers, readOnly, metricsUrl, zookeeper } = settings;
    const monitor = new Monitor({
      name,
      bootstrapServers,
      security: securityOf(settings),
      readOnly,
      metricsUrl: isEmbedded(name) ? broker?.metricsUrl : metricsUrl,
      zookeeper,
      embedded: isEmbedded(name),
      sampleIntervalMs,
      log,
      onSample,
      state: history.monitorState(name),
    });
    connects.set(monitor, ConnectWatch.of(settings));
    return monitor;
  }
  async function forget(name: string) {
    await Promise.all([alerts.forget(name), history.forget(name)]);
    owners.delete(name);
  }
  const watchlist = new Watchlist({ connections, watch, forget, onError });
  onStop(() => watchlist.stop());
  const watching = watchlist.follow().then(() => history.warmUp());

  const replays = new Replays();
  onStop(() => replays.stop());

  const local = broker && fixed.get(EMBEDDED_CLUSTER);
  const access = local && { bootstrapServers: local.bootstrapServers, security: securityOf(local) };
  const demo = access ? new Demo({ access, stateFile: join(dataDir, "demo.json"), log }) : null;
  onStop(() => demo?.stop());
  if (settings.demo) await demo?.start();

  await watching;

  return {
    log,
    database,
    ...people,
    history,
    alerts,
    monitors: watchlist.monitors,
    connections,
    connects,
    followConnections: (changed) => watchlist.follow(changed),
    replays,
    demo,
    engine: broker ?? null,
  };
}
