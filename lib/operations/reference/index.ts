import type { OpenAPI } from "@orpc/contract";
import { operations } from "../implement";

let document: Promise<OpenAPI.Document> | undefined;

export const reference = {
  openapi: operations.reference.openapi.handler(() => {
    document ??= import("./openapi").then(({ describeApi }) => describeApi());
    return document;
  }),
};
