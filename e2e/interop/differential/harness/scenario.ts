import { setTimeout as delay } from "node:timers/promises";
import type { Api } from "@/lib/wire/api";
import { toText } from "./mask";
import { API_NAMES, type Run, Session, type Step } from "./session";
import type { Setup, Side } from "./sides";

export interface Scenario {
  name: string;
  setup?: Setup;
  /** The scenario is played once for each version of these. Other APIs are sent in their newest. */
  sweep?: Api[];
  play(session: Session): Promise<unknown>;
}

const TIMEOUT_MS = 60_000;

export const scenario = (
  name: string,
  options: Pick<Scenario, "setup" | "sweep">,
  play: Scenario["play"],
): Scenario => ({
  name,
  ...options,
  play,
});

/** The versions of each playing: the swept APIs advance together, and each stays at its newest. */
export function rounds({ sweep = [] }: Scenario) {
  const count = Math.max(1, ...sweep.map(({ versions }) => versions.max - versions.min + 1));
  return Array.from(
    { length: count },
    (_, round) => new Map(sweep.map((api) => [api, Math.min(api.versions.min + round, api.versions.max)])),
  );
}

/** A scenario that breaks off ends its transcript with the reason, so the steps before can still be compared. */
export async function play({ play }: Scenario, side: Side, prefix: string, versions: Run["versions"]) {
  const run: Run = { side, prefix, versions, transcript: [], connections: [] };
  const stuck = async () => {
    await delay(TIMEOUT_MS, null, { ref: false });
    throw new Error(`Stuck at or after ${toText(run.transcript.at(-1)?.request)}`);
  };
  let failure: unknown;
  try {
    await Promise.race([play(new Session(run)), stuck()]);
    for (const [api, version] of versions) {
      const sent = (step: Step) => step.api === api && step.version === version;
      if (!run.transcript.some(sent)) throw new Error(`${API_NAMES.get(api)} v${version} was never sent`);
    }
  } catch (error) {
    failure = error;
  }
  for (const connection of run.connections) connection.close();
  return { transcript: run.transcript.map((step) => ({ ...step })), failure };
}
