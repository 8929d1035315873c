import type { PrismaClient } from "./generated/sqlite/client";

/** Both clients come from one model, so one type stands for both. */
export type Client = PrismaClient;
export type Run = <Result>(work: (client: Client) => Promise<Result>) => Promise<Result>;

export interface Database {
  /**
   * The only way to the client. `work` must not call `run` again, as SQLite runs one at a time.
   * Rejects promptly with DatabaseUnavailableError while the server does not answer.
   */
  run: Run;
  readonly available: boolean;
  close(): Promise<void>;
}
