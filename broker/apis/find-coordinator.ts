import { CoordinatorType, OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { FindCoordinator } from "@/lib/wire/messages";
import { attemptAsync, Refusal } from "../refusal";
import { defineHandler } from "./handler";
import { nodeFor } from "./nodes";

const FIRST_BATCHED_VERSION = 4;

/** The first one creates the coordinator's topic, and waits for it instead of telling the client to retry. */
export const findCoordinator = defineHandler(FindCoordinator, async (request, broker, call) => {
  const isGroup = request.keyType === CoordinatorType.Group;
  const locate = async (key: string) => ({
    key,
    nodeId: -1,
    host: "",
    port: -1,
    ...(await attemptAsync(async () => {
      if (!isGroup && request.keyType !== CoordinatorType.Transaction)
        throw new Refusal(ErrorCode.InvalidRequest);
      call.rights.demand("Describe", isGroup ? "Group" : "TransactionalId", key);
      const name = isGroup ? OFFSETS_TOPIC : TRANSACTIONS_TOPIC;
      const failure = (await broker.topics.ensure([{ name }])).get(name);
      if (failure) throw new Refusal(ErrorCode.CoordinatorNotAvailable, failure.message);
      const node = nodeFor(broker.cluster.coordinatorOf(name, key), broker, call);
      if (!node) throw new Refusal(ErrorCode.CoordinatorNotAvailable);
      return node;
    })),
  });
  if (call.version < FIRST_BATCHED_VERSION) return locate(request.key);
  return { coordinators: await Promise.all(request.coordinatorKeys.map(locate)) };
});
