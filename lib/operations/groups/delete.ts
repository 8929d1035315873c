import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { hostsOf } from "@/lib/contract/hosts";
import { readGroup } from "@/lib/kafka/commits";
import { hasCode } from "@/lib/kafka/errors";
import { deleteGroup, listerOf } from "@/lib/kafka/groups";
import { byTopic } from "@/lib/kafka/partition-map";
import { ErrorCode } from "@/lib/wire/errors";
import { requireOperatorOfFound } from "../access";
import { withKafka } from "../clusters/kafka-refusals";
import { monitorOf } from "../clusters/view";
import { operations } from "../implement";

export const remove = operations.groups.delete.handler(async ({ input, context }) => {
  const { group } = input;
  const monitor = monitorOf(context, input.cluster);
  const { commits, coordinator } = await withKafka(input, async () => {
    await listerOf(monitor.client, group);
    return readGroup(monitor.client, group);
  });
  const before = byTopic(commits.places()).map(({ topic, partitions }) => {
    requireOperatorOfFound(context, input.cluster, topic);
    const offsets = partitions.map((place) => [place.partition, String(commits.get(place)?.offset)]);
    return [topic, Object.fromEntries(offsets)];
  });
  context.noteInAudit({ before: Object.fromEntries(before) });
  await withKafka(input, () =>
    deleteGroup(coordinator, group).catch(async (error) => {
      if (!hasCode(error, ErrorCode.NonEmptyGroup)) throw error;
      await monitor.showChange(() => true);
      const hosts = hostsOf(monitor.snapshot?.groups.get(group)?.members ?? []);
      throw hosts ? refusal("GROUP_NOT_EMPTY", { group, hosts }) : error;
    }),
  );
  await monitor.showChange(({ groups }) => !groups.has(group));
  return DONE;
});
