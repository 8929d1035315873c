/** Past this, something hangs, and recovery at the next start is the better way out. */
const STOP_TIMEOUT_MS = 30_000;

export type OnStop = (step: () => unknown) => void;

/**
 * Runs `start`, waits for a signal, then runs the steps that `start` registered, the last first.
 * A start that fails is undone in the same way.
 */
export async function runUntilSignal(start: (onStop: OnStop) => Promise<void>) {
  // The handlers stay: under npm, one Ctrl-C arrives twice.
  const signalled = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, resolve);
  });
  const steps: (() => unknown)[] = [];
  try {
    await start((step) => steps.unshift(step));
    await signalled;
  } finally {
    setTimeout(() => {
      console.error("osprey: Stopping took too long, so it was cut short.");
      process.exit(1);
    }, STOP_TIMEOUT_MS);
    for (const step of steps) {
      try {
        await step();
      } catch (error) {
        console.error(error);
        process.exitCode = 1;
      }
    }
  }
}
