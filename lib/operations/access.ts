import type { Actor } from "@/lib/auth/credentials";
import type { Access, Need } from "@/lib/contract/access";
import { refusal } from "@/lib/contract/errors";
import { OFFSETS_TOPIC, SCHEMAS_TOPIC } from "@/lib/wire/enums";
import type { Context } from "./context";

type Caller = Pick<Context, "actor">;

export function actorOf({ actor }: Caller): Actor {
  if (!actor) throw refusal("UNAUTHORIZED");
  return actor;
}

export const accessOf = (caller: Caller): Access => actorOf(caller).access;

export const hasAccess = (caller: Caller, need: Need): boolean => accessOf(caller).allows(need);

/** For a name that is not the input's own `cluster`, `topic` or `group`. The wrapper audits the refusal. */
export function requireAccess(caller: Caller, need: Need): void {
  const denial = accessOf(caller).denialOf(need);
  if (denial) throw refusal(denial.code, denial.parameters as never);
}

/** For what a token may not do, such as making another token. */
export function sessionOf(caller: Caller) {
  const { session, ...actor } = actorOf(caller);
  if (!session) throw refusal("SESSION_REQUIRED");
  return { ...actor, ...session };
}

/** Their records name every group and topic. */
const ABOUT_THE_CLUSTER = [OFFSETS_TOPIC, SCHEMAS_TOPIC, "__transaction_state", "__share_group_state"];

/** For whatever reads or copies a topic's messages. */
export function requireContent(caller: Caller, cluster: string, topic: string): void {
  requireAccess(caller, { cluster, topic, content: true });
  if (ABOUT_THE_CLUSTER.includes(topic)) requireAccess(caller, { cluster });
}

/** For a topic that the caller did not name, so that a refusal must not tell of one that is hidden. */
export function requireOperatorOfFound(caller: Caller, cluster: string, topic: string): void {
  const isVisible = hasAccess(caller, { cluster, topic });
  requireAccess(caller, { cluster, role: "operator", ...(isVisible && { topic }) });
}
