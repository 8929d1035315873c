import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { lockFolder } from "@/broker/folder-lock";
import { startBroker } from "@/broker/index";
import { StartError } from "@/broker/start-error";
import { MIN_PASSWORD_LENGTH } from "@/lib/contract/limits";
import { listen } from "../http/listen";
import { type OnStop, runUntilSignal } from "../lifetime";
import { createLog } from "../log";
import { brokerOptions } from "../settings/broker-options";
import { planClusters } from "../settings/clusters";
import type { Settings } from "../settings/load";

function temporaryFolder(onStop: OnStop) {
  const folder = mkdtempSync(join(tmpdir(), "osprey-"));
  onStop(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function serve(settings: Settings) {
  const { embedded, clusters } = planClusters(settings);
  const firstPassword = process.env.OSPREY_ADMIN_PASSWORD || undefined;
  if (firstPassword && firstPassword.length < MIN_PASSWORD_LENGTH) {
    throw new StartError(`OSPREY_ADMIN_PASSWORD needs at least ${MIN_PASSWORD_LENGTH} characters.`);
  }

  return runUntilSignal(async (onStop) => {
    const log = createLog(settings["log-level"]);
    const dataDir = settings.ephemeral ? temporaryFolder(onStop) : settings["data-dir"];
    onStop(await lockFolder(dataDir));
    const server = await listen(settings.host, settings.port);
    onStop(server.close);

    // The broker's thread starts while this one loads the dashboard.
    const starting = embedded
      ? startBroker({
          ...brokerOptions(settings, dataDir),
          metrics: true,
          onLog: ({ level, message }) => log[level](message),
        })
      : undefined;
    const started = starting?.catch(() => undefined);
    onStop(async () => (await started)?.stop());

    const [{ startServices }, { createHandler }] = await Promise.all([
      import("../services"),
      import("../http/handler"),
    ]);
    const url = settings["public-url"] ?? server.url;
    const services = await startServices({ settings, dataDir, log, url, broker: starting, clusters, onStop });
    // The first password is hashed on another core while this one loads Next.
    const [newPassword, pages] = await Promise.all([
      services.accounts.ensureAdmin(firstPassword),
      settings["no-pages"]
        ? undefined
        : import("../http/pages").then(({ startPages }) => startPages(server.http)),
    ]);
    server.open(createHandler(services, settings, pages));
    // Requests end first, so that none meets a service that has stopped.
    onStop(server.close);

    // On a machine with much memory, V8 lets garbage grow to three times what is in use before it collects.
    setFlagsFromString("--heap-growing-percent=50");

    const { passwordFile } = services.accounts;
    const signIn = newPassword
      ? `as admin with the password ${newPassword}\n             (kept in ${passwordFile} until you change it)`
      : `as admin${existsSync(passwordFile) ? `; the password is in ${passwordFile}` : ""}`;
    const broker = await starting;
    const lines = [
      "Osprey is ready.",
      `  Dashboard  ${server.url}`,
      ...(broker ? [`  Kafka      ${broker.bootstrapServers}`] : []),
      ...(broker?.registryUrl ? [`  Schemas    ${broker.registryUrl}`] : []),
      `  Sign in    ${signIn}`,
    ];
    console.log(`\n${lines.join("\n")}\n`);
  });
}
