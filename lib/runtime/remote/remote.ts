import { once } from "node:events";
import { createORPCClient } from "@orpc/client";
import { OpenAPILink } from "@orpc/openapi-client/fetch";
import type { Command } from "commander";
import { type Api, contract } from "@/lib/contract";
import { API_PREFIX } from "@/lib/contract/paths";
import { EXIT, Failure } from "./exit";
import { shortfallOf } from "./shortfall";
import { printable } from "./tables";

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

/** Waits for a slow reader, so that a long stream takes no memory. */
export async function print(text: string | Uint8Array) {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export const note = (text: string) => console.error(`osprey: ${printable(text)}`);

/** The typed client would hold a download in memory, so it goes straight to standard output. */
async function fetchPrintingFiles(request: Request, init: RequestInit): Promise<Response> {
  const response = await fetch(request, init).catch(({ cause }) => {
    const { origin } = new URL(request.url);
    throw new Failure("unavailable", `Osprey is not answering at ${origin} (${cause?.code ?? cause}).`);
  });
  if (!response.ok || !response.headers.has("content-disposition")) return response;
  try {
    for await (const chunk of response.body ?? []) await print(chunk);
  } catch {
    throw new Failure("partial", "The download broke off, so what was printed is not the whole.");
  }
  return new Response();
}

/** A running Osprey, as one command sees it. */
export class Remote {
  readonly api: Api;

  constructor(private readonly flags: SharedFlags) {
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
    const link = new OpenAPILink(contract, {
      url: url.origin + API_PREFIX,
      headers: { authorization: `Bearer ${token}` },
      fetch: fetchPrintingFiles,
    });
    this.api = createORPCClient(link);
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
