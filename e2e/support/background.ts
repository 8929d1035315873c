import { setTimeout as delay } from "node:timers/promises";
import { execa } from "execa";
import { isListening } from "./network";

const KEPT_OUTPUT_CHARS = 1_000_000;
const WAIT_TIMEOUT_MS = 180_000;

export type Background = ReturnType<typeof startBackground>;

/** Starts a program that runs until it is killed, at the latest when this process exits. */
export function startBackground(command: string, args: string[], env: Record<string, string> = {}) {
  const child = execa(command, args, { env, buffer: false, reject: false, killSignal: "SIGKILL" });
  let output = "";
  let running = true;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT_CHARS);
    });
  }
  const exited = child.then(({ exitCode }) => {
    running = false;
    return exitCode;
  });

  /** Fails at once if the program ends first, and with its last words. */
  async function waitUntil(what: string, condition: () => boolean | Promise<boolean>, intervalMs = 25) {
    const deadline = performance.now() + WAIT_TIMEOUT_MS;
    for (;;) {
      const hopeless = !running || performance.now() > deadline;
      if (await condition()) return;
      if (hopeless) {
        throw new Error(
          `${command} ${running ? "timed out" : "ended"} before ${what}:\n${output.slice(-4_000)}`,
        );
      }
      await delay(intervalMs);
    }
  }

  return {
    pid: child.pid as number,
    stdin: child.stdin,
    /** Resolves to the exit code, which is undefined after a fatal signal. */
    exited,
    output: () => output,
    waitUntil,
    waitForPort: (port: number) => waitUntil(`port ${port} opened`, () => isListening(port), 5),
    waitForOutput: (text: string) => waitUntil(`printing "${text}"`, () => output.includes(text)),
    kill(signal: NodeJS.Signals = "SIGKILL") {
      child.kill(signal);
      return exited;
    },
  };
}

/** A server that can be killed and started again. It counts as started once all its ports are open. */
export function restartableServer(command: string, args: string[], port: number, morePorts: number[] = []) {
  let server: Background | undefined;
  return {
    port,
    pid: () => server?.pid,
    output: () => server?.output() ?? "",
    async start() {
      server = startBackground(command, args);
      for (const each of [port, ...morePorts]) await server.waitForPort(each);
    },
    kill: async (signal?: NodeJS.Signals) => server?.kill(signal),
  };
}
