import { existsSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { StartError } from "@/broker/start-error";
import { packageRoot } from "../package";

export type Pages = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Loads Next, which renders the pages and nothing else. */
export async function startPages(httpServer: Server): Promise<Pages> {
  const dev = process.env.OSPREY_DEV === "1";
  if (!dev && !existsSync(join(packageRoot, ".next", "BUILD_ID"))) {
    throw new StartError("The pages are not built. Run npm start, which builds them, or pass --no-pages.");
  }
  // Next reads these as it loads.
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const next: typeof import("next").default = createRequire(import.meta.url)("next");
  const app = next({ dev, dir: packageRoot, httpServer });
  await app.prepare();
  return app.getRequestHandler();
}
