import type { Api } from "./index";

/** Gives the operations as whoever sent a request with these headers. */
export type ApiForRequest = (headers: Headers) => Promise<Api>;

/** Next bundles its own copy of every module, so the runtime and the pages meet on `globalThis`. */
export const pageHost = globalThis as { ospreyApiForRequest?: ApiForRequest };
