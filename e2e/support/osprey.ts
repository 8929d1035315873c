import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createORPCClient } from "@orpc/client";
import { OpenAPILink } from "@orpc/openapi-client/fetch";
import { execa } from "execa";
import { type Api, contract } from "@/lib/contract";
import { API_PREFIX } from "@/lib/contract/paths";
import type { Role } from "@/lib/contract/roles";
import { type Background, startBackground } from "./background";
import { freePort } from "./network";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const OSPREY_BIN = join(ROOT, "bin", "osprey.js");

let building: Promise<unknown> | undefined;

/** Brings the server's bundle up to date. The pages are built by `npm run build`. */
export function ensureBuilt() {
  building ??= execa("tsx", ["scripts/build.ts", "--server"], { cwd: ROOT, preferLocal: true });
  return building;
}

/** Runs a command of the built CLI to its end, whatever its exit code. */
export async function osprey(args: string[], env: Record<string, string> = {}, bin = OSPREY_BIN) {
  await ensureBuilt();
  return execa(process.execPath, [bin, ...args], { env: { DATABASE_URL: "", ...env }, reject: false });
}

export function apiClient(url: string, headers: Record<string, string>): Api {
  return createORPCClient(new OpenAPILink(contract, { url: url + API_PREFIX, headers }));
}

/** The raw answer, for its status and its cookie. */
export function signIn(url: string, password: string) {
  return fetch(`${url}${API_PREFIX}/auth/sign-in`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ username: "Admin", password }),
  });
}

export interface OspreyOptions {
  /** More flags, such as `--cluster` or `--no-broker`. Samples come every 500 ms unless they say otherwise. */
  args?: string[];
  env?: Record<string, string>;
  /** By default a temporary folder, which `stop()` removes. */
  dataDir?: string;
  /** False saves loading Next, and needs no build of the pages. */
  pages?: boolean;
  /** The command of another copy, such as an installed one or an earlier release. */
  bin?: string;
  /** A command that runs the server in its own place, such as a tracer. */
  under?: string[];
}

export type Osprey = Awaited<ReturnType<typeof startOsprey>>;

/** The built product on free ports, ready, with an admin's token. */
export async function startOsprey({
  args = [],
  env: extraEnv,
  dataDir: given,
  pages = true,
  bin = OSPREY_BIN,
  under = [],
}: OspreyOptions = {}) {
  await ensureBuilt();
  const dataDir = given ?? (await mkdtemp(join(tmpdir(), "osprey-server-")));
  const [port, brokerPort] = [await freePort(), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const password = "a password for tests";
  const env = { OSPREY_ADMIN_PASSWORD: password, DATABASE_URL: "", ...extraEnv };
  const flags = [
    ...["--data-dir", dataDir, "--port", String(port), "--broker-port", String(brokerPort)],
    ...["--sample-interval", "500ms", ...(pages ? [] : ["--no-pages"]), ...args],
  ];

  let server: Background;
  async function start() {
    const [command, ...words] = [...under, process.execPath, bin, ...flags];
    server = startBackground(command as string, words, env);
    await server.waitForOutput("Osprey is ready");
  }
  async function createToken(role: Role) {
    const { stdout, stderr, failed } = await osprey(
      ["token", "create", "--data-dir", dataDir, "--role", role],
      env,
      bin,
    );
    if (failed) throw new Error(stderr);
    return stdout;
  }
  await start();
  const token = await createToken("admin");

  return {
    url,
    dataDir,
    bootstrapServers: `127.0.0.1:${brokerPort}`,
    password,
    token,
    api: apiClient(url, { authorization: `Bearer ${token}` }),
    createToken,
    pid: () => server.pid,
    output: () => server.output(),
    /** Again, on the same ports and data, after `kill`. */
    start,
    /** Resolves to the exit code. */
    kill: (signal?: NodeJS.Signals) => server.kill(signal),
    async stop() {
      await server.kill("SIGTERM");
      if (!given) await rm(dataDir, { recursive: true, force: true });
    },
  };
}
