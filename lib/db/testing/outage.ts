import type { Database } from "../database";
import { DatabaseUnavailableError } from "../errors";

/** The same database behind a switch: set `available` to false, and it refuses as a dead server does. */
export function withOutageSwitch(database: Database) {
  const switched = {
    ...database,
    available: true,
    run: ((work) =>
      switched.available
        ? database.run(work)
        : Promise.reject(new DatabaseUnavailableError())) as Database["run"],
  };
  return switched;
}
