import { createORPCClient } from "@orpc/client";
import type { Command } from "commander";
import type { Api } from "@/lib/contract";
import { EXIT, Failure } from "./exit";
import { linkTo } from "./link";
import { note, print } from "./output";
import { shortfallOf } from "./shortfall";

const USUAL_URL = "http://127.0.0.1:8048";

export interface SharedFlags {
  url?: string;
  cluster?: string;
  json?: boolean;
}

export function withSharedFlags(command: Command, { inCluster = true } = {}): Command {
  if (inCluster) command.option("--cluster <NAME>", "needed only where Osprey has several");
  return command
    .option("--url <URL>", `the running Osprey (default: OSPREY_URL, or ${USUAL_URL})`)
    .option("--json", "print REST's answer instead of tables");
}

/** A running Osprey, as one command sees it. */
export class Remote {
  readonly api: Api;

  constructor(readonly flags: SharedFlags) {
    const address = flags.url ?? (process.env.OSPREY_URL || USUAL_URL);
    const url = URL.parse(address);
    if (!url?.protocol.startsWith("http"))
      throw new Failure("usage", `${address} is not an http or https address.`);
    // No flag takes it, as other users of a machine can read a command line.
    const token = process.env.OSPREY_TOKEN?.trim();
    if (!token) {
      throw new Failure(
        "usage",
        "Put an API token in OSPREY_TOKEN. Osprey settings and `osprey token create` make them.",
      );
    }
    this.api = createORPCClient(linkTo(url.origin, token));
  }

  /** It never picks among several, since a guess could change the wrong one. */
  async cluster(): Promise<string> {
    if (this.flags.cluster !== undefined) return this.flags.cluster;
    const names = (await this.api.clusters.list({})).items.map(({ name }) => name);
    if (names.length === 1) return names[0] as string;
    throw new Failure(
      "usage",
      names.length ? `Choose with --cluster: ${names.join(", ")}.` : "There is no cluster.",
    );
  }

  /** Prints an answer, and makes the exit code say if it is less than what was asked for. */
  async show(answer: unknown, forPeople: () => string) {
    const text = this.flags.json ? JSON.stringify(answer) : forPeople();
    if (text) await print(`${text}\n`);
    const shortfall = shortfallOf(answer);
    if (!shortfall) return;
    note(shortfall.message);
    process.exitCode = EXIT[shortfall.kind];
  }
}
