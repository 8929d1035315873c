import { randomInt } from "node:crypto";
import { connect } from "node:net";
import getPort, { portNumbers } from "get-port";

/**
 * A free loopback port below the range that the system gives to outgoing connections, so it is still free
 * when a slow or restarted server gets round to binding it.
 */
export function freePort() {
  return getPort({ host: "127.0.0.1", port: portNumbers(randomInt(20_000, 32_000), 32_767) });
}

/** The first of `count` free ports. */
export async function freePortsInARow(count: number): Promise<number> {
  const first = await freePort();
  for (let port = first + 1; port < first + count; port++) {
    if ((await getPort({ host: "127.0.0.1", port })) !== port) return freePortsInARow(count);
  }
  return first;
}

export function isListening(port: number) {
  return new Promise<boolean>((resolve) => {
    const socket = connect(port, "127.0.0.1", () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", () => resolve(false));
  });
}
