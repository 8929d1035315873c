// What classic groups of type "consumer" put into their opaque bytes. Use `decodeVersioned` on them.
import { array, bytes, defineMessage, int32, nullable, since, string, struct, withDefault } from "./codec";

export const ConsumerProtocolSubscription = defineMessage(
  { min: 0, max: 3 },
  {
    topics: array(string),
    userData: nullable(bytes),
    ownedPartitions: since(1, array(struct({ topic: string, partitions: array(int32) }))),
    generationId: since(2, withDefault(-1, int32)),
    rackId: since(3, nullable(string)),
  },
);

export const ConsumerProtocolAssignment = defineMessage(
  { min: 0, max: 3 },
  {
    assignedPartitions: array(struct({ topic: string, partitions: array(int32) })),
    userData: nullable(bytes),
  },
);
