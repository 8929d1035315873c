import { ZERO_UUID } from "@/lib/wire/codec";
import type { Cluster } from "../cluster";
import type { AnyGroup, GroupCoordinator } from "./coordinator";
import { type Commit, commitRecord, removalRecord } from "./offsets";

export function removeWhere(
  groups: GroupCoordinator,
  groupId: string,
  isGone: (commit: Commit) => boolean,
): void {
  const gone = groups.offsets.all(groupId).filter(({ commit }) => isGone(commit));
  groups.commit(
    groupId,
    gone.map(({ commit }) => removalRecord(groupId, commit)),
  );
}

export function removeTopicOffsets(groups: GroupCoordinator, topic: string): void {
  for (const groupId of groups.groups.keys()) {
    if (groups.offsets.hasTopic(groupId, topic))
      removeWhere(groups, groupId, (commit) => commit.topic === topic);
  }
}

/** Removes the offsets that nobody has used for `offsets.retention.minutes`, and then the group itself. */
export function expireOffsets(groups: GroupCoordinator, group: AnyGroup): void {
  const { offsets, clock, configs } = groups;
  const inUse = group.subscribedTopics();
  if (!inUse) return;
  const nowMs = clock.now();
  const retentionMs = configs.number("offsets.retention.minutes") * 60_000;
  removeWhere(groups, group.id, ({ topic, partition, commitTimestamp, expireTimestamp }) => {
    if (inUse.has(topic) || offsets.isPending(group.id, topic, partition)) return false;
    if (expireTimestamp >= 0n) return nowMs >= expireTimestamp;
    return nowMs - Math.max(Number(commitTimestamp), group.emptySinceMs) >= retentionMs;
  });
  const isAwaitingMember = group.type === "classic" && group.pendingIds.size > 0;
  if (group.isEmpty && !isAwaitingMember && !offsets.has(group.id)) groups.delete(group.id);
}

/** A topic may have been deleted without its offsets, and a power cut or an unclean election may have cut a log. */
export function alignOffsetsWithLogs(groups: GroupCoordinator, groupId: string, cluster: Cluster): void {
  const { metadata, host } = cluster.shared;
  removeWhere(groups, groupId, ({ topic, topicId }) => {
    const id = metadata.topicsByName.get(topic)?.id;
    return id === undefined || (topicId !== ZERO_UUID && topicId !== id);
  });
  for (const { commit, origin } of groups.offsets.all(groupId)) {
    const endOffset = BigInt(cluster.leaderLog(commit.topic, commit.partition)?.endOffset ?? commit.offset);
    if (commit.offset <= endOffset || commit.wasBeyondLog) continue;
    // Left as it is, the group would skip the next records, which reuse the lost offsets.
    groups.commit(
      groupId,
      [commitRecord(groupId, { ...commit, offset: endOffset, leaderEpoch: -1 })],
      origin.transaction,
    );
    const partition = `${commit.topic}-${commit.partition}`;
    host.report(
      "warn",
      `${partition} lost its end, so the commit of ${groupId} is lowered from ${commit.offset} to ${endOffset}`,
    );
  }
}
