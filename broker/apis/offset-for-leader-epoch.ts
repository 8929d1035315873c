import { OffsetForLeaderEpoch } from "@/lib/wire/messages";
import { endOfEpoch } from "../log/lookup";
import { attempt } from "../refusal";
import { defineHandler } from "./handler";
import { checkLeaderEpoch, findTopic, logOf } from "./partitions";

/** After a crash the epoch rises, and this is how a consumer learns that the log lost records that it had read. */
export const offsetForLeaderEpoch = defineHandler(OffsetForLeaderEpoch, ({ topics }, broker, call) => ({
  topics: topics.map(({ topic, partitions }) => ({
    topic,
    partitions: partitions.map(({ partition, leaderEpoch, currentLeaderEpoch }) => ({
      partition,
      ...attempt(() => {
        const asBroker = call.rights.may("ClusterAction", "Cluster")
          ? broker.logs.byName.get(topic)
          : undefined;
        const log = logOf(asBroker ?? findTopic(broker, call, "Describe", topic), partition);
        checkLeaderEpoch(log, currentLeaderEpoch);
        const { epoch, endOffset } = endOfEpoch(log, leaderEpoch);
        return { leaderEpoch: epoch, endOffset: BigInt(endOffset) };
      }),
    })),
  })),
}));
