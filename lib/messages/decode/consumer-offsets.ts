import { stringify } from "lossless-json";
import { decodeVersioned, MalformedError, type Message } from "@/lib/wire/codec";
import { ConsumerProtocolAssignment, ConsumerProtocolSubscription } from "@/lib/wire/consumer-protocol";
import * as records from "@/lib/wire/coordinator-records";
import { type Part, partOf, undecoded } from "./part";

type Layout = Message<object, never>;

/** By the version at the start of the key. */
const TYPES: Record<number, [type: string, key: Layout, value: Layout]> = {
  0: ["offset-commit", records.OffsetCommitKey, records.OffsetCommitValue],
  1: ["offset-commit", records.OffsetCommitKey, records.OffsetCommitValue],
  2: ["group", records.GroupMetadataKey, records.GroupMetadataValue],
  3: ["consumer-group", records.ConsumerGroupMetadataKey, records.ConsumerGroupMetadataValue],
  5: ["member", records.ConsumerGroupMemberMetadataKey, records.ConsumerGroupMemberMetadataValue],
  6: [
    "target-assignment",
    records.ConsumerGroupTargetAssignmentMetadataKey,
    records.ConsumerGroupTargetAssignmentMetadataValue,
  ],
  7: [
    "member-target-assignment",
    records.ConsumerGroupTargetAssignmentMemberKey,
    records.ConsumerGroupTargetAssignmentMemberValue,
  ],
  8: [
    "member-assignment",
    records.ConsumerGroupCurrentMemberAssignmentKey,
    records.ConsumerGroupCurrentMemberAssignmentValue,
  ],
};

const OF_CONSUMERS: Record<string, Layout> = {
  subscription: ConsumerProtocolSubscription,
  assignment: ConsumerProtocolAssignment,
};

/** Opens what consumers keep in opaque bytes. Other bytes are given in hex. */
function toJson(fields: object): string {
  const isOfConsumers = "protocolType" in fields && fields.protocolType === "consumer";
  return stringify(fields, (name, value) => {
    if (!Buffer.isBuffer(value)) return value;
    const layout = isOfConsumers && value.length > 0 ? OF_CONSUMERS[name] : undefined;
    return layout ? decodeVersioned(layout, value) : value.toString("hex");
  }) as string;
}

/** Decodes the key or the value of a record of `__consumer_offsets`. The key tells the type of both. */
export function decodeGroupRecord(part: "key" | "value", bytes: Buffer, key: Buffer | null): Part {
  const version = key && key.length >= 2 ? key.readInt16BE() : -1;
  const known = TYPES[version];
  if (!known) return undecoded(bytes, "unknown-record", `type ${version}`);
  const [type, keyLayout, valueLayout] = known;
  try {
    const fields =
      part === "key" ? { type, ...decodeVersioned(keyLayout, bytes) } : decodeVersioned(valueLayout, bytes);
    return partOf("consumer-offsets", toJson(fields), bytes);
  } catch (error) {
    if (error instanceof MalformedError) return undecoded(bytes, "unknown-record", error.message);
    throw error;
  }
}
