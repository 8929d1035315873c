import { BlockList, isIP, isIPv6 } from "node:net";
import { hostname } from "node:os";
import { splitList } from "@/lib/wire/configs";
import { StartError } from "../start-error";
import type { Configs } from "./configs";

export interface Address {
  host: string;
  port: number;
}

export interface ListenerConfig {
  name: string;
  /** An empty host means every interface. */
  bind: Address;
  /** Port 0 stands for the port that the system gives. */
  advertised: Address;
  usesTls: boolean;
  usesSasl: boolean;
}

const LISTENER = /^([\w-]+):\/\/(?:\[([^\]]+)\]|([^:/]*)):(\d{1,5})$/;
const PROTOCOLS = ["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"];
export const WILDCARDS = ["", "0.0.0.0", "::"];

export const formatAddress = ({ host, port }: Address) =>
  isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;

export const listenersSetting = (address: Address) => `PLAINTEXT://${formatAddress(address)}`;

function parse(configs: Configs, key: "listeners" | "advertised.listeners"): Map<string, Address> {
  const listeners = new Map<string, Address>();
  for (const entry of splitList(configs.text(key))) {
    const [, name, ipv6, host, port] = LISTENER.exec(entry) ?? [];
    if (!name || Number(port) > 65_535)
      throw new StartError(`"${entry}" in ${key} must look like NAME://HOST:PORT.`);
    if (listeners.has(name.toUpperCase()))
      throw new StartError(`${key} names ${name} twice. Give each its own name.`);
    listeners.set(name.toUpperCase(), { host: ipv6 ?? host ?? "", port: Number(port) });
  }
  // The controller lives in this process and needs no port.
  for (const name of splitList(configs.text("controller.listener.names")))
    listeners.delete(name.toUpperCase());
  return listeners;
}

function isLoopback(host: string): boolean {
  if (host === "localhost" || host === "127.0.0.1") return true;
  const loopback = new BlockList();
  loopback.addSubnet("127.0.0.0", 8);
  loopback.addAddress("::1", "ipv6");
  return isIP(host) !== 0 && loopback.check(host, isIPv6(host) ? "ipv6" : "ipv4");
}

export function readListeners(configs: Configs): ListenerConfig[] {
  const bound = parse(configs, "listeners");
  const advertised = parse(configs, "advertised.listeners");
  const protocols = new Map(
    splitList(configs.text("listener.security.protocol.map").toUpperCase()).map(
      (entry) => entry.split(":").map((part) => part.trim()) as [string, string],
    ),
  );
  if (bound.size === 0) throw new StartError("The listeners setting has no listener for clients. Add one.");
  for (const name of advertised.keys()) {
    if (!bound.has(name))
      throw new StartError(`advertised.listeners names ${name}. Add it to listeners too.`);
  }

  return Array.from(bound, ([name, bind]) => {
    const protocol = protocols.get(name) ?? "";
    if (!PROTOCOLS.includes(protocol)) {
      throw new StartError(
        `Map the listener ${name} to one of ${PROTOCOLS.join(", ")} in listener.security.protocol.map.`,
      );
    }
    const usesTls = protocol.endsWith("SSL");
    const usesSasl = protocol.startsWith("SASL");
    const authenticates = usesSasl || (usesTls && configs.ofListener(name, "ssl.client.auth") === "required");
    if (!authenticates && !isLoopback(bind.host) && !configs.flag("osprey.allow.unauthenticated.remote")) {
      throw new StartError(
        `The broker would accept anyone on ${formatAddress(bind)}. Use SASL or mutual TLS, or set osprey.allow.unauthenticated.remote=true.`,
      );
    }
    const { host, port } = advertised.get(name) ?? bind;
    return {
      name,
      bind,
      advertised: { host: WILDCARDS.includes(host) ? hostname() : host, port },
      usesTls,
      usesSasl,
    };
  });
}
