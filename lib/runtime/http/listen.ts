import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { StartError } from "@/broker/start-error";
import { formatAddress } from "@/lib/kafka/address";

/** How long requests under way may take to finish at shutdown. */
const DRAIN_MS = 2000;

const ADVICE: Record<string, string> = {
  EADDRINUSE: "it is in use. Stop the program that has it, or choose another with --port",
  EACCES: "this user may not open it. Choose one above 1023 with --port",
};

/** Takes the port first, so that a taken one fails before anything starts. It answers 503 until `open`. */
export async function listen(host: string, port: number) {
  let handle: RequestListener = (_, response) => {
    response.writeHead(503, { "retry-after": "1" }).end("Osprey is starting.\n");
  };
  const http = createServer((request, response) => handle(request, response));
  // Longer than the 60 s for which proxies keep an idle connection, so that they never reuse a closed one.
  http.keepAliveTimeout = 65_000;
  await once(http.listen(port, host), "listening").catch(({ code }) => {
    const advice = ADVICE[code] ?? `${host} is not an address of this machine (${code}). Check --host`;
    throw new StartError(`Cannot listen on port ${port}: ${advice}.`);
  });

  const shownHost = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return {
    http,
    url: `http://${formatAddress({ host: shownHost, port: (http.address() as AddressInfo).port })}`,
    open(handler: RequestListener) {
      handle = handler;
    },
    async close() {
      if (!http.listening) return;
      await new Promise((resolve) => {
        http.close(resolve);
        setInterval(() => http.closeIdleConnections(), 20).unref();
        setTimeout(resolve, DRAIN_MS).unref();
      });
      http.closeAllConnections();
    },
  };
}
