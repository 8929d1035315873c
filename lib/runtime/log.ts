import { destination, type Level, pino, stdSerializers, stdTimeFunctions } from "pino";

/** For a person at a terminal. */
const readable = {
  write(line: string) {
    const { time, level, msg, err } = JSON.parse(line);
    const clock = new Date(time).toTimeString().slice(0, 8);
    process.stderr.write(`${clock} ${level.padEnd(5)} ${msg}${err ? `\n${err.stack ?? err.message}` : ""}\n`);
  },
};

/** Libraries hang inputs, rows and whole answers on their errors, so only what names the fault is kept. */
function describeError(error: unknown) {
  const { type, message, code, stack } = stdSerializers.err(error as Error) ?? {};
  return error instanceof Error ? { type, message, code, stack } : { message: String(error) };
}

/** A line of JSON for each entry, on standard error. */
export function createLog(level: Level) {
  return pino(
    {
      level,
      base: null,
      serializers: { err: describeError },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    process.stderr.isTTY ? readable : destination({ dest: 2, sync: true }),
  );
}
