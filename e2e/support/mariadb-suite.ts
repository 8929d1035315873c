import { afterAll, beforeAll, describe } from "vitest";
import { testServer } from "@/lib/db/testing/test-database";
import type { DatabaseServer } from "./mariadb";

const SUITES = [
  "db/database",
  "auth/credentials",
  "auth/people",
  "auth/upgrade",
  "operations/audit-log/search",
  "history/history",
  "alerts/alerts",
];

/** Runs the unit tests that use a database again, on a real server. Returns a way to that server. */
export function describeOnServer(start: () => Promise<DatabaseServer>) {
  let server: DatabaseServer;
  beforeAll(async () => {
    server = await start();
    testServer.newDatabase = server.newDatabase;
  });
  afterAll(() => server.stop());
  for (const suite of SUITES) describe(suite, () => import(/* @vite-ignore */ `../../lib/${suite}.test.ts`));
  return () => server;
}
