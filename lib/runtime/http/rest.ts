import type { IncomingMessage, ServerResponse } from "node:http";
import { OpenAPIHandler } from "@orpc/openapi/node";
import { ORPCError } from "@orpc/server";
import { BodyLimitPlugin } from "@orpc/server/node";
import { refusal } from "@/lib/contract/errors";
import { formatBytes } from "@/lib/contract/format";
import { MAX_BODY_BYTES } from "@/lib/contract/limits";
import type { OperationMeta } from "@/lib/contract/operation";
import { API_PREFIX } from "@/lib/contract/paths";
import { OPERATIONS } from "@/lib/contract/table";
import type { Context } from "@/lib/operations/context";
import { toRefusal } from "@/lib/operations/implement";
import { router } from "@/lib/operations/router";

const limitOf = ({ maxBodyBytes = MAX_BODY_BYTES }: Partial<OperationMeta>) => maxBodyBytes;

/** oRPC limits bodies by handler, so the operations that share a limit share one. */
const handlers = [...new Set(OPERATIONS.map(({ meta }) => limitOf(meta)))].map(
  (maxBodySize) =>
    new OpenAPIHandler(router, {
      filter: ({ contract }) => limitOf(contract["~orpc"].meta) === maxBodySize,
      plugins: [new BodyLimitPlugin({ maxBodySize })],
      // A body that cannot be read fails before any operation does.
      interceptors: [
        ({ next, context }) =>
          next().catch((error) => {
            if (!(error instanceof ORPCError)) {
              throw refusal("INVALID_INPUT", { problem: "The body must be JSON, sent as application/json." });
            }
            if (error.code === "PAYLOAD_TOO_LARGE")
              throw refusal("TOO_LARGE", { limit: formatBytes(maxBodySize) });
            throw toRefusal(error, context.services);
          }),
      ],
    }),
);

export async function answerRest(context: Context, request: IncomingMessage, response: ServerResponse) {
  for (const handler of handlers) {
    if ((await handler.handle(request, response, { prefix: API_PREFIX, context })).matched) return;
  }
  throw refusal("NOT_FOUND");
}
