import { randomInt } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import getPort from "get-port";

const HOST = "127.0.0.1";
/** The blocks lie above the ports that browsers refuse, and below those given to outgoing connections. */
const [FIRST_PORT, BLOCKS, BLOCK_SIZE] = [10_100, 59, 100];

/** Listening on a block's first port, until this process ends, keeps other test processes out of the block. */
async function claimBlock(): Promise<{ next: number; end: number }> {
  const first = FIRST_PORT + BLOCK_SIZE * randomInt(BLOCKS);
  const claim = once(createServer().listen(first, HOST).unref(), "listening");
  return claim.then(
    () => ({ next: first + 1, end: first + BLOCK_SIZE }),
    (error) => (error.code === "EADDRINUSE" ? claimBlock() : Promise.reject(error)),
  );
}

let claimed: ReturnType<typeof claimBlock> | undefined;

/**
 * The first of `count` loopback ports that no other test gets, so they are still free when a slow or restarted
 * server gets round to binding them.
 */
export async function freePortsInARow(count: number): Promise<number> {
  claimed ??= claimBlock();
  const asked = claimed;
  const block = await asked;
  const first = block.next;
  block.next += count;
  if (block.next > block.end) {
    if (claimed === asked) claimed = undefined;
    return freePortsInARow(count);
  }
  for (let port = first; port < first + count; port++) {
    if ((await getPort({ host: HOST, port })) !== port) return freePortsInARow(count);
  }
  return first;
}

export const freePort = () => freePortsInARow(1);

export function isListening(port: number) {
  return new Promise<boolean>((resolve) => {
    const socket = connect(port, HOST, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", () => resolve(false));
  });
}
