import { onTestFinished } from "vitest";
import * as receivers from "@/e2e/support/receivers";

const forOneTest =
  (start) =>
  async (...args) => {
    const server = await start(...args);
    onTestFinished(server.stop);
    return server;
  };

export const startReceiver = forOneTest(receivers.startReceiver);
export const startMailServer = forOneTest(receivers.startMailServer);
