import type { KraftQuorum } from "@/lib/contract/quorum";
import type { KafkaClient } from "@/lib/kafka/client";
import { hasCode, throwIfFailed } from "@/lib/kafka/errors";
import { ErrorCode } from "@/lib/wire/errors";
import { DescribeQuorum } from "@/lib/wire/messages";
import { withKafka } from "../clusters/kafka-refusals";
import { monitorOf } from "../clusters/view";
import { operations } from "../implement";
import { describeEnsemble } from "./zookeeper";

/** Null for a cluster in ZooKeeper mode, whose brokers do not offer the call. */
async function describeKraft(client: KafkaClient): Promise<KraftQuorum | null> {
  const topics = [{ topicName: "__cluster_metadata", partitions: [{ partitionIndex: 0 }] }];
  const response = await client.sendToAny(DescribeQuorum, { topics }).catch((error) => {
    if (!hasCode(error, ErrorCode.UnsupportedVersion)) throw error;
  });
  if (!response) return null;
  const log = response.topics[0]?.partitions[0];
  throwIfFailed(response);
  throwIfFailed(log);
  const { leaderId, leaderEpoch, highWatermark, currentVoters, observers } = log as NonNullable<typeof log>;
  const leaderEnd = currentVoters.find(({ replicaId }) => replicaId === leaderId)?.logEndOffset;
  const members = [...currentVoters, ...observers].map((member, index): KraftQuorum["members"][number] => {
    const { replicaId, logEndOffset, lastFetchTimestamp } = member;
    const isKnown = logEndOffset >= 0n;
    return {
      id: replicaId,
      role: index >= currentVoters.length ? "observer" : replicaId === leaderId ? "leader" : "voter",
      logEnd: isKnown ? String(logEndOffset) : null,
      lag: isKnown && leaderEnd !== undefined ? String(leaderEnd - logEndOffset) : null,
      lastFetchAt: lastFetchTimestamp > 0n ? Number(lastFetchTimestamp) : null,
    };
  });
  return { leader: leaderId, epoch: leaderEpoch, highWatermark: String(highWatermark), members };
}

export const quorum = {
  get: operations.quorum.get.handler(async ({ input, context }) => {
    const { client, options } = monitorOf(context, input.cluster);
    const asked = withKafka(input, () => describeKraft(client.lane("quorum")));
    if (!options.zookeeper) return { kraft: await asked, ensemble: null };
    // The ensemble matters most when the brokers do not answer.
    const [kraft, ensemble] = await Promise.all([
      asked.catch(() => null),
      describeEnsemble(options.zookeeper),
    ]);
    return { kraft, ensemble };
  }),
};
