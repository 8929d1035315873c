import { pbkdf2 } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import type { TLSSocket } from "node:tls";
import { promisify } from "node:util";
import { SCRAM_MECHANISMS, scramKeys } from "@/lib/wire/scram";
import type { Cluster } from "../cluster";
import type { Configs } from "../config/configs";
import type { ListenerConfig } from "../config/listeners";
import { hostOf } from "../network/server";
import type { Identity } from "../security/authorizer";
import { Credentials } from "../security/credentials";
import { certificateNamer } from "../security/tls";
import { Limiter } from "../system/limiter";
import { RegistryError } from "./errors";

export interface Site {
  cluster: Cluster;
  configs: Configs;
  /** The broker's listener whose address, TLS and users the registry shares. */
  listener: ListenerConfig;
  /** The names that the broker advertises. */
  hosts: string[];
}

/** Hashes share a thread pool with fsync. */
const hashing = new Limiter();

async function isPassword(credentials: Credentials, user: string, password: string): Promise<boolean> {
  if (password && credentials.isPlainPassword(user, password)) return true;
  for (const mechanism of SCRAM_MECHANISMS.filter(({ name }) => credentials.mechanisms.includes(name))) {
    const stored = credentials.scram(user, mechanism);
    if (!stored) continue;
    const salt = Buffer.from(stored.salt, "base64");
    const salted = await hashing.run(() =>
      promisify(pbkdf2)(password, salt, stored.iterations, mechanism.keyBytes, mechanism.hash),
    );
    if (scramKeys(mechanism, salted).storedKey.toString("base64") === stored.storedKey) return true;
  }
  return false;
}

/** Returns a check that refuses web pages and strangers, and tells who the caller is. */
export function createGate({ cluster, configs, listener, hosts }: Site) {
  const names = new Set(["localhost", hostname(), ...hosts].map((name) => name.toLowerCase()));
  const credentials = listener.usesSasl && new Credentials(listener.name, configs, cluster.shared.metadata);
  const nameOf =
    listener.usesTls && certificateNamer(configs.ofListener(listener.name, "ssl.principal.mapping.rules"));

  return async ({ headers, socket }: IncomingMessage): Promise<Identity> => {
    // Another site can point a name of its own at our address.
    const name = URL.parse(`http://${headers.host}`)?.hostname ?? "";
    if (!names.has(name) && !isIP(name.replace(/^\[|\]$/g, ""))) {
      throw new RegistryError(
        "forbidden",
        `The registry does not answer as ${name}. Add it to advertised.listeners.`,
      );
    }
    // The registry has no page of its own, so whatever a page sends comes from another site.
    if (headers.origin !== undefined || (headers["sec-fetch-site"] ?? "none") !== "none") {
      throw new RegistryError("forbidden", "Requests from web pages are refused.");
    }

    let user = nameOf ? nameOf(socket as TLSSocket) : "ANONYMOUS";
    if (credentials && user !== undefined) {
      const login = Buffer.from(/^Basic (.*)/i.exec(headers.authorization ?? "")?.[1] ?? "", "base64");
      const [given = "", ...password] = login.toString().split(":");
      user = (await isPassword(credentials, given, password.join(":"))) ? given : undefined;
    }
    if (user === undefined) throw new RegistryError("unauthorized", "Sign in as a user of the broker.");
    return { principal: `User:${user}`, host: hostOf(socket) };
  };
}
