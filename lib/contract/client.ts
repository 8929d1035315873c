import { createORPCClient, DynamicLink } from "@orpc/client";
import type { Api } from "./index";
import { API_PREFIX } from "./paths";

/** A page gets its first data from the server, so the schemas load with the first call instead. */
async function loadLink() {
  const [{ OpenAPILink }, { contract }] = await Promise.all([
    import("@orpc/openapi-client/fetch"),
    import("./index"),
  ]);
  return new OpenAPILink(contract, { url: `${location.origin}${API_PREFIX}` });
}

/** The operations, from the browser, over REST with the session cookie. */
export const api: Api = createORPCClient(new DynamicLink(loadLink));
