import type { LogEntry } from "../options";
import type { Clock } from "./clock";
import type { Disk } from "./disk";

export type Report = (level: LogEntry["level"], message: string) => void;

/** Everything that the broker takes from the outside world, sockets apart. */
export interface Host {
  clock: Clock;
  disk: Disk;
  report: Report;
}
