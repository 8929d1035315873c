import type { OpenAPI } from "@orpc/contract";
import * as z from "zod";
import { noInput } from "./fields";
import { operation } from "./operation";

export const reference = {
  openapi: operation({
    method: "GET",
    path: "/openapi.json",
    summary: "The OpenAPI 3.1 document of this API",
    role: "viewer",
    resource: "osprey",
    scoped: true,
    input: noInput,
    output: z.looseObject({ openapi: z.string() }) as unknown as z.ZodType<OpenAPI.Document>,
  }),
};
