import { OffsetCommit, OffsetFetch } from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { describeGroup, listGroups } from "./classic-groups";
import { commit, committed, createTopic, named, offsetsOf } from "./steps";

export const offsets = [
  scenario("committing without joining", { sweep: [OffsetCommit, OffsetFetch] }, async (session) => {
    const topic = await createTopic(session, "topic", 2);
    const missing = named(session.name("missing"));
    const groupId = session.name("订单 a/b#%2F");
    await committed(session, groupId, topic);
    await listGroups(session);

    const commits = [
      [5, { committedMetadata: "note", committedLeaderEpoch: 0 }],
      [3, { committedMetadata: null }],
      [2n ** 63n - 1n, {}],
      [-7, {}],
      [4, { committedMetadata: "x".repeat(4_097) }],
      [4, { partitionIndex: 2 }],
      [4, { partitionIndex: -1 }],
    ];
    for (const [offset, fields] of commits) {
      await commit(session, groupId, topic, 0, { topics: offsetsOf(topic, offset, fields) });
      await committed(session, groupId, topic);
    }
    await commit(session, groupId, topic, 0, { topics: [...offsetsOf(missing, 1), ...offsetsOf(topic, 9)] });
    await committed(session, groupId, missing);
    await committed(session, groupId, null);
    await describeGroup(session, groupId);

    await commit(session, groupId, topic, 1, { generationIdOrMemberEpoch: 3, memberId: "stranger" });
    await commit(session, session.name("unknown"), topic, 1, {
      generationIdOrMemberEpoch: 3,
      memberId: "stranger",
    });
    await commit(session, "", topic, 1);
    await committed(session, "", topic);
    await listGroups(session);
    if (session.versionOf(OffsetFetch) < 8) return;
    await session.send(OffsetFetch, {
      groups: [groupId, session.name("unknown")].map((id) => ({ groupId: id, topics: null })),
    });
  }),
];
