import pTimeout from "p-timeout";
import type { KafkaClient } from "@/lib/kafka/client";
import { unanswered } from "@/lib/kafka/errors";
import { listMoves, type OngoingMove } from "@/lib/kafka/replicas";
import { type Layout, rowOf } from "./partition-table";

/** Only the controller knows, and a sample must not wait for one that is gone. */
const PATIENCE_MS = 1_000;

/**
 * The reassignments under way, or null if the cluster does not tell. One lasts only while a replica is out of
 * sync, so a healthy cluster is not asked. Replicas that are being added are marked in the layout's table.
 */
export async function readMoves(
  client: KafkaClient,
  laidOut: Promise<Layout>,
): Promise<OngoingMove[] | null> {
  const layout = await laidOut;
  const table = layout.partitions;
  if (!table.slotInSync.includes(0)) return [];
  const moves = await pTimeout(listMoves(client).catch(unanswered), {
    milliseconds: PATIENCE_MS,
    message: false,
  });
  for (const { topic, partition, adding } of moves ?? []) {
    const row = rowOf(layout, topic, partition);
    for (const slot of row < 0 ? [] : adding.map((broker) => table.slotOf(row, broker))) {
      if (slot >= 0) table.slotAdding[slot] = 1;
    }
  }
  return moves ?? null;
}
