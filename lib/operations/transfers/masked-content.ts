import { MASK } from "@/lib/contract/messages-formats";
import type { OutgoingRecord } from "@/lib/messages/send/sender";
import type { Context } from "../context";
import { masksOf } from "../masking/store";

/** Text that was copied from a masked message would replace the real content, most of all in a compacted topic. */
export async function maskedCheck(
  { services }: Context,
  { cluster, topic }: { cluster: string; topic: string },
) {
  const isMasked = (await masksOf(services.database, cluster, topic)).length > 0;
  return ({ key, value, headers = [] }: OutgoingRecord) =>
    isMasked && [{ value: key }, { value }, ...headers].some((part) => part.value?.includes(MASK))
      ? `it holds ${MASK}, which stands for masked content in ${topic}`
      : undefined;
}
