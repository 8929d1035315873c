import { defineApi } from "../api";
import { array, int16, int32, int64, nullable, since, string, struct, withDefault } from "../codec";

/** Lists the transactional ids that the asked broker coordinates. */
export const ListTransactions = defineApi({
  key: 66,
  versions: { min: 0, max: 2, flexibleFrom: 0 },
  request: {
    stateFilters: array(string),
    producerIdFilters: array(int64),
    durationFilter: since(1, withDefault(-1n, int64)),
    transactionalIdPattern: since(2, nullable(string)),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    unknownStateFilters: array(string),
    transactionStates: array(
      struct({ transactionalId: string, producerId: int64, transactionState: string }),
    ),
  },
});
