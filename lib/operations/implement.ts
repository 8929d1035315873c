import { ReadableStream } from "node:stream/web";
import { implement, ORPCError, ValidationError } from "@orpc/server";
import { toDotPath } from "zod/v4/core";
import { contract } from "@/lib/contract";
import { isRefusal, refusal } from "@/lib/contract/errors";
import { PARTS_OF_A_CLUSTER, type Resource } from "@/lib/contract/operation";
import { DatabaseUnavailableError } from "@/lib/db/errors";
import { hasAccess, requireAccess } from "./access";
import { AuditTrail } from "./audit";
import type { Context } from "./context";
import { guardStream } from "./guard-stream";
import { needOf } from "./needs";

// oRPC validates the input after the last middleware; one step earlier puts it between our two.
const base = implement(contract, { initialInputValidationIndex: -1 }).$context<Context>();

/** Whatever went wrong, the caller gets a code from the catalogue and no internals. */
export function toRefusal(error: unknown, { log }: Context["services"]) {
  if (isRefusal(error)) return error;
  if (error instanceof DatabaseUnavailableError) return refusal("DATABASE_UNAVAILABLE");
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
  if (
    PARTS_OF_A_CLUSTER.some((part) => part === resource) &&
    services.monitors.get(cluster)?.options.readOnly
  ) {
    throw refusal("CLUSTER_READ_ONLY", { cluster });
  }
}

const isStream = (output: unknown): output is AsyncIterator<unknown> =>
  Symbol.asyncIterator in Object(output) && "next" in Object(output);

/**
 * Implements an operation: `operations.topics.list.handler(({ input, context }) => ...)`.
 * Every call passes the role check, validation, the scope check and the audit log, and a change the read-only mark.
 */
export const operations = base
  .use(async ({ context, procedure, path, next }, input) => {
    const { meta } = procedure["~orpc"];
    try {
      // Ahead of the audit log, so that strangers cannot fill it.
      if (meta.role === "anyone") {
        if (meta.audit) context.services.signInLimiter.admit("address", context.address);
      } else if (!hasAccess(context, { role: meta.role, anyPart: true })) {
        const denial = refusal("FORBIDDEN", { role: meta.role });
        // The input is not validated yet, so only its names are kept.
        const audit = meta.audit && { action: meta.audit.action };
        await new AuditTrail(context, { ...meta, audit }, path, input).end(denial);
        throw denial;
      }
      return await next();
    } catch (error) {
      throw toRefusal(error, context.services);
    }
  })
  .use(async ({ context, procedure, path, signal: request, next }, input) => {
    const { meta, route } = procedure["~orpc"];
    const { role, resource } = meta;
    const { services, actor } = context;
    const trail = new AuditTrail(context, meta, path, input);
    await trail.begin();

    const lost = new AbortController();
    const over = new AbortController();
    const unwatch = actor && services.credentials.watch(actor, () => lost.abort(refusal("ACCESS_ENDED")));
    const fail = async (error: unknown) => {
      const failure = lost.signal.aborted ? lost.signal.reason : toRefusal(error, services);
      await trail.end(failure);
      return failure;
    };
    const extras = {
      /** Adds what only the handler knows to the audit entry, such as `{ before }`. */
      noteInAudit: (facts: Record<string, unknown>) => trail.note(facts),
      /** Aborted when the caller leaves or loses access. Long work stops on it. */
      signal: AbortSignal.any([lost.signal, over.signal, ...(request ? [request] : [])]),
    };

    try {
      if (role !== "anyone") requireAccess(context, needOf({ ...meta, role }, route.path, input));
      if (trail.isChange) refuseIfReadOnly(context, resource, input);
      const result = await next({ context: extras });
      const output: unknown = result.output;
      const isDownload = output instanceof ReadableStream;
      if (isDownload || isStream(output)) {
        const end = async (how: "finished" | "stopped") => {
          unwatch?.();
          over.abort();
          await trail.end(how === "finished" ? "OK" : "CANCELLED");
        };
        const guarded = guardStream(isDownload ? output.values() : output, { lost: lost.signal, fail, end });
        return { ...result, output: isDownload ? ReadableStream.from(guarded) : guarded };
      }
      if (meta.content) lost.signal.throwIfAborted();
      unwatch?.();
      await trail.end("OK");
      return result;
    } catch (error) {
      unwatch?.();
      throw await fail(error);
    }
  });
