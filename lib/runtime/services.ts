import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import pTimeout from "p-timeout";
import type { Logger } from "pino";
import type { BrokerHandle } from "@/broker/options";
import { Alerts } from "@/lib/alerts/alerts";
import { withRuleSignals } from "@/lib/alerts/signals";
import { Accounts } from "@/lib/auth/accounts";
import { Credentials } from "@/lib/auth/credentials";
import { createSealer } from "@/lib/auth/sealer";
import { SignInLimiter } from "@/lib/auth/sign-in-limiter";
import { digest } from "@/lib/db/digest";
import { DatabaseUnavailableError } from "@/lib/db/errors";
import { Leases } from "@/lib/db/leases";
import { Demo } from "@/lib/demo/demo";
import { History } from "@/lib/history/history";
import { historySample } from "@/lib/monitor/history-sample";
import { Monitor } from "@/lib/monitor/monitor";
import type { Services } from "@/lib/operations/context";
import { connectDatabase } from "./database";
import type { OnStop } from "./lifetime";
import { EMBEDDED_CLUSTER } from "./settings/clusters";
import type { Settings } from "./settings/load";

/** A cluster that is slow to answer must not hold back the start. */
const FIRST_SAMPLE_WAIT_MS = 3000;

interface Options {
  settings: Settings;
  dataDir: string;
  log: Logger;
  /** For the links in notifications. */
  url: string;
  broker: Promise<BrokerHandle> | undefined;
  remote: Settings["cluster"];
  firstPassword: string | undefined;
  onStop: OnStop;
}

/** A random value that is made once and then kept. */
function keptRandom(path: string): string {
  if (!existsSync(path)) writeFileSync(path, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
  return readFileSync(path, "utf8").trim();
}

/** Starts the dashboard's parts and joins them. */
export async function startServices(options: Options) {
  const { settings, dataDir, log, url, remote, onStop } = options;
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

  // Instances that share a database know a cluster by its name, but each has a `local` of its own.
  const instance = keptRandom(join(dataDir, "instance-id"));
  const owners = new Map(remote.map(({ name }) => [name, digest(name)]));
  if (options.broker) owners.set(EMBEDDED_CLUSTER, digest(EMBEDDED_CLUSTER, instance));
  const leases = new Leases(database, digest(instance, hostname(), dataDir), [...owners.values()]);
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
  const accounts = new Accounts(database, dataDir);
  await alerts.rules.addDefaultsOnce();

  function onSample(monitor: Monitor) {
    const { name, snapshot, problem, intervalMs } = monitor;
    const observation = { cluster: name, time: Date.now(), snapshot, problem, intervalMs };
    if (snapshot) void history.record(withRuleSignals(historySample(name, snapshot), observation));
    void alerts.observe(observation);
  }

  const broker = await options.broker;
  const embedded = broker ? [{ name: EMBEDDED_CLUSTER, bootstrapServers: broker.bootstrapServers }] : [];
  const monitors = [...embedded, ...remote].map((cluster) => {
    const state = history.monitorState(cluster.name);
    return new Monitor({
      ...cluster,
      embedded: cluster === embedded[0],
      sampleIntervalMs,
      log,
      onSample,
      state,
    });
  });
  onStop(() => Promise.all(monitors.map((monitor) => monitor.stop())));

  const stateFile = join(dataDir, "demo.json");
  const demo = broker ? new Demo({ bootstrapServers: broker.bootstrapServers, stateFile, log }) : null;
  onStop(() => demo?.stop());
  if (settings.demo) await demo?.start();

  const firstAttempts = Promise.all(monitors.map(({ firstAttempt }) => firstAttempt));
  const [newPassword] = await Promise.all([
    accounts.ensureAdmin(options.firstPassword),
    pTimeout(
      firstAttempts.then(() => history.loaded()),
      { milliseconds: FIRST_SAMPLE_WAIT_MS, message: false },
    ),
  ]);

  const services: Services = {
    log,
    database,
    accounts,
    credentials: new Credentials(database),
    signInLimiter: new SignInLimiter(),
    history,
    alerts,
    monitors: new Map(monitors.map((monitor) => [monitor.name, monitor])),
    demo,
  };
  return { services, newPassword };
}
