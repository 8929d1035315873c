import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { hostsOf } from "@/lib/contract/hosts";
import { hasCode } from "@/lib/kafka/errors";
import { deleteGroup } from "@/lib/kafka/groups";
import { ErrorCode } from "@/lib/wire/errors";
import { withKafka } from "../clusters/kafka-refusals";
import { monitorOf } from "../clusters/view";
import { operations } from "../implement";

export const remove = operations.groups.delete.handler(async ({ input, context }) => {
  const { group } = input;
  const monitor = monitorOf(context, input.cluster);
  await withKafka(input, () =>
    deleteGroup(monitor.client, group).catch(async (error) => {
      if (!hasCode(error, ErrorCode.NonEmptyGroup)) throw error;
      await monitor.showChange(() => true);
      const hosts = hostsOf(monitor.snapshot?.groups.get(group)?.members ?? []);
      throw hosts ? refusal("GROUP_NOT_EMPTY", { group, hosts }) : error;
    }),
  );
  await monitor.showChange(({ groups }) => !groups.has(group));
  return DONE;
});
