import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { StandardLinkClient } from "@orpc/client/standard";
import { toNodeHttpBody, toNodeHttpHeaders, toStandardBody } from "@orpc/standard-server-node";
import { Failure } from "./exit";
import { print } from "./output";

/** The typed client would hold a download in memory, so it goes straight to standard output. */
async function printFile(response: IncomingMessage) {
  try {
    for await (const chunk of response) await print(chunk);
  } catch {
    throw new Failure("partial", "The download broke off, so what was printed is not the whole.");
  }
}

/** Over node:http, since fetch compiles its parser at every start. */
export const transport: StandardLinkClient<object> = {
  async call({ url, method, headers, body }) {
    const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
    const content = toNodeHttpBody(body, headers);
    const sending = request(url, { method, headers: toNodeHttpHeaders(headers) });
    if (typeof content === "object") content.on("error", (error) => sending.destroy(error)).pipe(sending);
    else sending.end(content);
    const [response] = (await once(sending, "response").catch((error) => {
      throw new Failure("unavailable", `Osprey is not answering at ${url.origin} (${error.code ?? error}).`);
    })) as [IncomingMessage];
    // From here on, the answer shows a broken connection.
    sending.on("error", () => {});
    const status = response.statusCode as number;
    const isFile = status === 200 && "content-disposition" in response.headers;
    if (isFile) await printFile(response);
    return {
      status,
      headers: response.headers,
      body: async () => (isFile ? undefined : toStandardBody(response)),
    };
  },
};
