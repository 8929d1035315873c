import { dehydrate, QueryClient } from "@tanstack/react-query";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";

import { describeError, isRefusal } from "@/lib/contract/errors";
import { SIGN_IN_PATH } from "@/lib/contract/paths";
import { serverApi } from "@/lib/contract/server-api";

import { NotThereYet, Preloaded } from "./preloaded";
import type { Read } from "./read";

/** A read that goes to Kafka may be slow. Past this, the page goes out and the browser asks for itself. */
const PATIENCE_MS = 400;

/** Gives the components below their first data, so that a page arrives whole. */
export async function Preload({ reads, children }: { reads: Read<unknown>[]; children: ReactNode }) {
  const api = await serverApi();
  const client = new QueryClient();
  const errors: unknown[] = [];
  const calls = reads.map(({ queryKey, call }) =>
    call(api).then(
      (data) => client.setQueryData(queryKey, data),
      (error) => errors.push(error),
    ),
  );
  await Promise.race([Promise.all(calls), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

  const refusals = errors.filter(isRefusal);
  if (refusals.some(({ code }) => code === "UNAUTHORIZED")) redirect(SIGN_IN_PATH);
  const missing = refusals.find(({ status }) => status === 404);
  if (missing) return <NotThereYet {...describeError(missing)} />;
  return <Preloaded json={JSON.stringify(dehydrate(client))}>{children}</Preloaded>;
}
