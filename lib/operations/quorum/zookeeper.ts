import { connect } from "node:net";
import type { EnsembleMember } from "@/lib/contract/quorum";
import { type Address, formatAddress, parseAddresses } from "@/lib/kafka/address";

const TIMEOUT_MS = 2_000;
const MAX_ANSWER_CHARS = 1024 * 1024;

/** A server answers a four-letter word in plain text, and hangs up. */
async function ask(address: Address, word: "srvr" | "mntr"): Promise<string> {
  const socket = connect({ ...address, signal: AbortSignal.timeout(TIMEOUT_MS) }).setEncoding("utf8");
  socket.write(word);
  let answer = "";
  for await (const part of socket) {
    answer += part;
    if (answer.length > MAX_ANSWER_CHARS) break;
  }
  return answer;
}

/** Either word may be missing from a server's `4lw.commands.whitelist`, so each figure is taken from any that has it. */
export function readMember(address: string, srvr: string, mntr: string): EnsembleMember {
  const text = (pattern: RegExp, key: string) =>
    pattern.exec(srvr)?.[1] ?? new RegExp(`^zk_${key}\\t([\\w.]+)`, "m").exec(mntr)?.[1] ?? null;
  const figure = (pattern: RegExp, key: string) => {
    const value = Number(text(pattern, key)?.replace(",", ".") ?? Number.NaN);
    return Number.isFinite(value) ? value : null;
  };
  const onlyInMntr = (key: string) => figure(/(?!)/, key);
  const role = text(/^Mode: (\S+)/m, "server_state");
  const problem = /not currently serving/.test(srvr + mntr) ? "not-serving" : "not-allowed";
  return {
    address,
    problem: role ? null : srvr || mntr ? problem : "unreachable",
    role,
    version: text(/^Zookeeper version: ([\d.]+)/m, "version"),
    connections: figure(/^Connections: (\d+)/m, "num_alive_connections"),
    outstandingRequests: figure(/^Outstanding: (\d+)/m, "outstanding_requests"),
    meanLatencyMs: figure(/^Latency min\/avg\/max: \d+\/([\d.,]+)/m, "avg_latency"),
    maxLatencyMs: figure(/^Latency min\/avg\/max: \d+\/[\d.,]+\/(\d+)/m, "max_latency"),
    nodes: figure(/^Node count: (\d+)/m, "znode_count"),
    watches: onlyInMntr("watch_count"),
    syncedFollowers: onlyInMntr("synced_followers"),
  };
}

/** Takes `zookeeper.connect`, which may end in a path. */
export function describeEnsemble(servers: string): Promise<EnsembleMember[]> {
  return Promise.all(
    parseAddresses(servers.replace(/\/.*/, "")).map(async (address) => {
      const words = (["srvr", "mntr"] as const).map((word) => ask(address, word).catch(() => ""));
      const [srvr = "", mntr = ""] = await Promise.all(words);
      return readMember(formatAddress(address), srvr, mntr);
    }),
  );
}
