import type { Contract } from "@/lib/contract";
import baked from "./contract.baked";

/** Those that a token can call, as plain data. */
export const { operations: OPERATIONS, routes: ROUTES } = baked;

export type Operation = (typeof OPERATIONS)[number];

export const operationNamed = <Subject extends keyof Contract>(
  subject: Subject,
  verb: keyof Contract[Subject],
) => OPERATIONS.find((row) => row.subject === subject && row.verb === verb) as Operation;
