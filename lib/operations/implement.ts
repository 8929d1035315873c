import { implement, ORPCError, ValidationError } from "@orpc/server";
import { toDotPath } from "zod/v4/core";
import { contract } from "@/lib/contract";
import { isRefusal, refusal } from "@/lib/contract/errors";
import { PARTS_OF_A_CLUSTER, type Resource } from "@/lib/contract/operation";
import { hasRole } from "@/lib/contract/roles";
import { DatabaseUnavailableError } from "@/lib/db/errors";
import { beginAudit } from "./audit";
import type { Context } from "./context";

// oRPC validates the input after the last middleware; one step earlier puts it between our two.
const base = implement(contract, { initialInputValidationIndex: -1 }).$context<Context>();

/** Whatever went wrong, the caller gets a code from the catalogue and no internals. */
export function toRefusal(error: unknown, { log }: Context["services"]) {
  if (isRefusal(error)) return error;
  if (error instanceof DatabaseUnavailableError) return refusal("DATABASE_UNAVAILABLE");
  if (error instanceof ORPCError && error.status === 413) return refusal("TOO_LARGE");
  if (error instanceof ORPCError && error.status < 500) {
    const issue = error.cause instanceof ValidationError ? error.cause.issues[0] : undefined;
    const field = toDotPath(issue?.path ?? []);
    const problem = issue?.message ?? error.message;
    return refusal("INVALID_INPUT", { problem: field ? `${field}: ${problem}` : problem });
  }
  log.error({ err: error }, "An operation failed");
  return refusal("INTERNAL");
}

function refuseIfReadOnly({ services }: Context, resource: Resource, input: unknown) {
  const { cluster } = Object(input);
  if (PARTS_OF_A_CLUSTER.includes(resource) && services.monitors.get(cluster)?.options.readOnly) {
    throw refusal("CLUSTER_READ_ONLY", { cluster });
  }
}

/**
 * Implements an operation: `operations.topics.list.handler(({ input, context }) => ...)`.
 * Every call passes the role check, then validation, then the audit log, and a change the read-only mark.
 */
export const operations = base
  .use(async ({ context, procedure, path, next }, input) => {
    const { meta } = procedure["~orpc"];
    try {
      if (meta.role === "anyone") {
        // Ahead of the audit log, so that strangers cannot fill it.
        context.services.signInLimiter.admit("address", context.address);
      } else {
        if (!context.actor) throw refusal("UNAUTHORIZED");
        if (!hasRole(context.actor.role, meta.role)) {
          const action = meta.audit ? meta.audit.action : path.join(".");
          const finish = await beginAudit(context, meta.resource, { action }, input);
          await finish("FORBIDDEN");
          throw refusal("FORBIDDEN", { role: meta.role });
        }
      }
      return await next();
    } catch (error) {
      throw toRefusal(error, context.services);
    }
  })
  .use(async ({ context, procedure, next }, input) => {
    const { resource, audit } = procedure["~orpc"].meta;
    const finish = audit ? await beginAudit(context, resource, audit, input) : undefined;
    const facts: Record<string, unknown> = {};
    /** Adds what only the handler knows to the audit entry, such as `{ before }`. */
    const noteInAudit = (more: Record<string, unknown>) => void Object.assign(facts, more);
    try {
      if (audit) refuseIfReadOnly(context, resource, input);
      const result = await next({ context: { noteInAudit } });
      await finish?.("OK", facts);
      return result;
    } catch (error) {
      const failure = toRefusal(error, context.services);
      await finish?.(failure.code, facts);
      throw failure;
    }
  });
