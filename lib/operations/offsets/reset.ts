import type { Inputs } from "@/lib/contract";
import { refusal } from "@/lib/contract/errors";
import { parsePartitions } from "@/lib/contract/topics-positions";
import type { KafkaClient } from "@/lib/kafka/client";
import { type LiveGroup, readGroup } from "@/lib/kafka/commits";
import { byTopic, PartitionMap, type Place } from "@/lib/kafka/partition-map";
import { hasAccess, requireAccess } from "../access";
import type { Context } from "../context";
import { operations } from "../implement";
import {
  type Log,
  needValue,
  offsetIn,
  offsetsAt,
  readLogs,
  type Selection,
  timeIn,
  withinLog,
} from "../topics/log-places";
import { applyMoves, inUse, withGroup } from "./apply";
import { type Move, toPlan } from "./moves";

type Reset = Inputs["offsets"]["reset"];

/** Where a reset leads. */
interface Target {
  /** The partitions that it names itself. Without them, it fits any. */
  places?: Place[];
  time?: number;
  /** Undefined leaves the partition alone. */
  locate(logs: Log[]): Promise<(log: Log) => bigint | undefined>;
}

const by = (offsetOf: (log: Log) => bigint | undefined): Target => ({ locate: async () => offsetOf });

function listed(places: Place[], offsetOf: (place: Place) => bigint | undefined): Target {
  const clamped = (log: Log) => {
    const offset = offsetOf(log);
    return offset === undefined ? undefined : withinLog(log, offset);
  };
  return { ...by(clamped), places };
}

/** Each rule is that of `kafka-consumer-groups --reset-offsets`. */
async function targetOf(
  context: Context,
  client: KafkaClient,
  group: LiveGroup,
  reset: Reset,
): Promise<Target> {
  const { cluster, to, value } = reset;
  switch (to) {
    case "earliest":
      return by(({ logStart }) => logStart);
    case "latest":
      return by(({ logEnd }) => logEnd);
    case "current":
      return by((log) => group.commits.get(log)?.offset ?? log.logEnd);
    case "offset": {
      const offset = offsetIn(value);
      return by((log) => withinLog(log, offset));
    }
    case "shift-by": {
      const shift = offsetIn(value);
      return by((log) => {
        const commit = group.commits.get(log);
        if (commit) return withinLog(log, commit.offset + shift);
        throw refusal("NO_COMMIT", { group: group.name, topic: log.topic, partition: log.partition });
      });
    }
    case "datetime":
    case "duration": {
      const time = timeIn(to, value);
      return { time, locate: (logs) => offsetsAt(client, logs, time) };
    }
    case "group": {
      const source = needValue(value?.slice(0, 10_000) || undefined, "the name of a group");
      requireAccess(context, { cluster, group: source });
      const { protocol, commits } = await readGroup(client, source);
      if (!protocol) throw refusal("GROUP_NOT_FOUND", { group: source });
      return listed(visible(context, cluster, commits.places()), (place) => commits.get(place)?.offset);
    }
    case "csv": {
      const { readOffsetsFile } = await import("./offsets-file");
      const offsets = readOffsetsFile(needValue(value, "the text of the CSV file"), group.name);
      return listed(offsets.places(), (place) => offsets.get(place));
    }
  }
}

/** Time and traffic have moved on since the preview, but it is what the user agreed to. */
function previewedTarget(group: LiveGroup, previewed: NonNullable<Reset["previewed"]>): Target {
  const offsets = new PartitionMap<bigint>();
  for (const { topic, partition, before, after } of previewed) {
    if ((group.commits.get({ topic, partition })?.offset.toString() ?? null) !== before) {
      throw refusal("OFFSETS_MOVED", { group: group.name, topic, partition });
    }
    offsets.set({ topic, partition }, BigInt(after));
  }
  const offsetOf = (log: Log) => {
    const offset = offsets.get(log);
    return offset === undefined || offset === group.commits.get(log)?.offset
      ? offset
      : withinLog(log, offset);
  };
  return { ...by(offsetOf), places: offsets.places() };
}

const visible = (context: Context, cluster: string, places: Place[]) =>
  byTopic(places).flatMap(({ topic, partitions }) =>
    hasAccess(context, { cluster, topic }) ? partitions : [],
  );

function parseSelection(text: string): Selection {
  const [topic = "", ...numbers] = text.split(":");
  if (numbers.length === 0) return { topic };
  const partitions = parsePartitions(numbers.join(":"));
  if (partitions) return { topic, partitions };
  throw refusal("INVALID_INPUT", {
    problem: "topics: write each as orders, or with partitions as orders:0,1",
  });
}

const selectionsOf = (places: Place[]): Selection[] =>
  byTopic(places).map(({ topic, partitions }) => ({
    topic,
    partitions: partitions.map(({ partition }) => partition),
  }));

export const reset = operations.offsets.reset.handler(({ input, context }) =>
  withGroup(context, input, async (group, client) => {
    const { cluster, to, value, previewed } = input;
    if (to !== "csv") context.noteInAudit({ value: value?.slice(0, 1_000) });
    if (group.members.length > 0) throw inUse(group);
    const target = previewed
      ? previewedTarget(group, previewed)
      : await targetOf(context, client, group, input);
    const selections =
      input.topics?.map(parseSelection) ??
      selectionsOf(target.places ?? visible(context, cluster, group.commits.places()));
    for (const { topic } of selections) requireAccess(context, { cluster, topic, role: "operator" });

    const logs = await readLogs(client, selections);
    const offsetOf = await target.locate(logs.logs);
    const moves = logs.logs.flatMap((log): Move | [] => {
      const [before = null, offset] = [group.commits.get(log), offsetOf(log)];
      if (offset === undefined) return [];
      return { ...log, before, after: offset === before?.offset ? before : { offset, metadata: "" } };
    });
    if (moves.length === 0) {
      throw group.protocol || target.places
        ? refusal("NO_OFFSETS")
        : refusal("GROUP_NOT_FOUND", { group: group.name });
    }
    const plan = input.dryRun
      ? toPlan(moves, null)
      : await applyMoves(context, { cluster, kind: to, group, logs, moves });
    return { ...plan, time: target.time ?? null };
  }),
);
