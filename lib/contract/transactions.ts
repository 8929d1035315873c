import * as z from "zod";
import { done, inCluster, int64, timestamp } from "./fields";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";

const transaction = z.object({
  /** Names this one transaction, not its producer's next. */
  id: z.string(),
  /** Null when no coordinator that Osprey can see knows the producer. */
  transactionalId: z.string().nullable(),
  producerId: int64,
  /**
   * `hung` is open in a partition, but unknown to the coordinators, so no time-out will end it.
   * `unconfirmed` looks the same, but its coordinator may only be out of sight.
   */
  state: z.enum(["open", "committing", "aborting", "hung", "unconfirmed"]),
  /** Without a coordinator, the time of its last record. */
  since: timestamp.nullable(),
  ageSeconds: z.number().nullable(),
  timeoutSeconds: z.number().nullable(),
  /** Over all its partitions; null when none of them told. */
  heldBack: int64.nullable(),
  partitions: z.array(
    z.object({
      topic: z.string(),
      partition: z.number(),
      /** Where read_committed consumers stop for it. Null when it has written nothing there, or that is not told. */
      firstOffset: int64.nullable(),
      /** The offsets from there to the end of the log. */
      heldBack: int64.nullable(),
    }),
  ),
});
export type Transaction = z.infer<typeof transaction>;

export const transactions = {
  list: operation({
    method: "GET",
    path: "/clusters/{cluster}/transactions",
    summary: "Open transactions with their age and the partitions that they block, read live",
    role: "viewer",
    resource: "transaction",
    input: inCluster.extend(listFields(["name", "age", "heldBack"], "-age")),
    /** `partial` is true when a broker or a partition did not tell. */
    output: listOf(transaction).extend({ partial: z.boolean() }),
  }),
  abort: operation({
    method: "POST",
    path: "/clusters/{cluster}/transactions/{transaction}/abort",
    summary: "Abort an open or hung transaction; a producer that still runs is fenced",
    role: "operator",
    resource: "transaction",
    audit: { action: "transaction.abort" },
    input: inCluster.extend({ transaction: z.string().describe("Its `id` in the list") }),
    output: done,
  }),
};
