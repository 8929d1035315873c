import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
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

    const [{ startServices }, { createHandler }, { startPages }] = await Promise.all([
      import("../services"),
      import("../http/handler"),
      import("../http/pages"),
    ]);
    const url = settings["public-url"] ?? server.url;
    const [{ services, newPassword }, pages] = await Promise.all([
      startServices({ settings, dataDir, log, url, broker: starting, clusters, firstPassword, onStop }),
      settings["no-pages"] ? undefined : startPages(server.http),
    ]);
    server.open(createHandler(services, settings, pages));
    // Requests end first, so that none meets a service that has stopped.
    onStop(server.close);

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
