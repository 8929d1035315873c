import { refusal } from "@/lib/contract/errors";
import { operations } from "../implement";
import { readLogs } from "../topics/log-places";
import { applyMoves, withGroup } from "./apply";
import { reset } from "./reset";
import { skip } from "./skip";
import { history, undo } from "./undo";

/** The coordinator allows this while the group has members, if none of them reads the topic. */
const remove = operations.offsets.delete.handler(({ input, context }) =>
  withGroup(context, input, async (group, client) => {
    const { cluster, topic } = input;
    if (!group.protocol) throw refusal("GROUP_NOT_FOUND", { group: group.name });
    const partitions = group.commits
      .places()
      .flatMap((place) => (place.topic === topic ? place.partition : []));
    const logs = await readLogs(client, [{ topic, partitions }]);
    if (partitions.length === 0) throw refusal("NO_OFFSETS");
    const moves = logs.logs.map((log) => ({ ...log, before: group.commits.get(log) ?? null, after: null }));
    return applyMoves(context, { cluster, kind: "delete", group, logs, moves });
  }),
);

export const offsets = { reset, skip, delete: remove, history, undo };
