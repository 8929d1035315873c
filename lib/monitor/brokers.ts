import type { Reading } from "./reading";
import type { Broker, LogDir } from "./snapshot";
import { addCount, addRate } from "./unknown";

function fullestDisk(logDirs: readonly LogDir[]): Broker["disk"] {
  const disks = logDirs.flatMap(({ totalBytes, freeBytes }) =>
    totalBytes && freeBytes !== null
      ? { totalBytes, freeBytes, used: 1 - Number(freeBytes) / Number(totalBytes) }
      : [],
  );
  return disks.sort((a, b) => b.used - a.used)[0] ?? null;
}

function newBroker(known: Pick<Broker, "id" | "address" | "rack" | "state" | "logDirs" | "scrape">): Broker {
  const size = known.logDirs.reduce<bigint | null>((sum, logDir) => addCount(sum, logDir.size), null);
  const counts = { leaders: 0, replicas: 0, outOfSyncReplicas: 0 };
  return {
    ...known,
    ...counts,
    size,
    disk: fullestDisk(known.logDirs),
    messagesIn: Number.NaN,
    bytesIn: Number.NaN,
  };
}

/** A broker that the cluster no longer lists is down while it holds replicas, and retired once it holds none. */
export function digestBrokers(reading: Reading, previous: readonly Broker[]): Broker[] {
  const brokers = new Map<number, Broker>();
  for (const { coordinator, ...listed } of reading.brokers) {
    brokers.set(
      listed.id,
      newBroker({
        ...listed,
        state: coordinator === "unreachable" ? "unreachable" : "up",
        scrape: reading.scrapes?.get(listed.id) ?? null,
      }),
    );
  }
  function missing(id: number): Broker {
    const { address = null, rack = null } = previous.find((broker) => broker.id === id) ?? {};
    const broker = newBroker({ id, address, rack, state: "down", logDirs: [], scrape: null });
    brokers.set(id, broker);
    return broker;
  }

  const table = reading.partitions;
  for (const { firstRow, partitionCount, internal } of reading.topics.values()) {
    for (let row = firstRow; row < firstRow + partitionCount; row++) {
      for (let slot = table.firstSlot[row] as number; slot < (table.firstSlot[row + 1] as number); slot++) {
        const id = table.slotBroker[slot] as number;
        const broker = brokers.get(id) ?? missing(id);
        broker.replicas++;
        if (!table.slotInSync[slot] && !table.slotAdding[slot]) broker.outOfSyncReplicas++;
        if (table.leader[row] !== id) continue;
        broker.leaders++;
        if (internal) continue;
        broker.messagesIn = addRate(broker.messagesIn, table.messagesIn[row] as number);
        broker.bytesIn = addRate(broker.bytesIn, table.bytesIn[row] as number);
      }
    }
  }
  return [...brokers.values()].sort((a, b) => a.id - b.id);
}
