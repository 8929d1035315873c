import { destination, type Level, pino, stdTimeFunctions } from "pino";

/** For a person at a terminal. */
const readable = {
  write(line: string) {
    const { time, level, msg, err } = JSON.parse(line);
    const clock = new Date(time).toTimeString().slice(0, 8);
    process.stderr.write(`${clock} ${level.padEnd(5)} ${msg}${err ? `\n${err.stack}` : ""}\n`);
  },
};

/** A line of JSON for each entry, on standard error. */
export function createLog(level: Level) {
  return pino(
    {
      level,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    process.stderr.isTTY ? readable : destination({ dest: 2, sync: true }),
  );
}
