import type { RequestOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import { WriteTxnMarkers } from "@/lib/wire/messages";
import { buildMarker } from "@/lib/wire/records";
import { attemptAsync, Refusal } from "../refusal";
import { defineHandler } from "./handler";
import { logOf } from "./partitions";

type Asked = RequestOf<typeof WriteTxnMarkers>["markers"][number];

/** Our own coordinator writes its markers directly. This is for admins, who abort a transaction that hangs. */
export const writeTxnMarkers = defineHandler(
  WriteTxnMarkers,
  async ({ markers }, { logs, host }, { rights }) => {
    const write = async (marker: Asked, name: string, partition: number) => {
      if (!rights.may("Alter", "Cluster")) rights.demand("ClusterAction", "Cluster");
      const topic = logs.find(name);
      if (!topic) throw new Refusal(ErrorCode.UnknownTopicOrPartition);
      const log = logOf(topic, partition);
      const producer = log.producers.byId.get(marker.producerId);
      // Under the second protocol version the marker of an open transaction carries the next epoch.
      const raisesEpoch = marker.transactionVersion >= 2 && log.producers.open.has(marker.producerId);
      if (producer && marker.producerEpoch < producer.epoch + (raisesEpoch ? 1 : 0))
        throw new Refusal(ErrorCode.InvalidProducerEpoch);
      if (producer && marker.coordinatorEpoch < producer.coordinatorEpoch)
        throw new Refusal(ErrorCode.TransactionCoordinatorFenced);
      log.append(buildMarker({ ...marker, committed: marker.transactionResult }, host.clock.now()), true);
      await log.committed();
    };
    const writeTopic = async (marker: Asked, { name, partitionIndexes }: Asked["topics"][number]) => ({
      name,
      partitions: await Promise.all(
        partitionIndexes.map(async (partitionIndex) => ({
          partitionIndex,
          ...(await attemptAsync(() => write(marker, name, partitionIndex))),
        })),
      ),
    });
    const writeAll = async (marker: Asked) => ({
      producerId: marker.producerId,
      topics: await Promise.all(marker.topics.map((topic) => writeTopic(marker, topic))),
    });
    return { markers: await Promise.all(markers.map(writeAll)) };
  },
);
