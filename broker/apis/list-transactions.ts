import { ListTransactions } from "@/lib/wire/messages";
import { attempt } from "../refusal";
import { clientPattern } from "../system/regex";
import { TRANSACTION_STATES } from "../transactions/transaction";
import { defineHandler } from "./handler";

/** Every filter that is given must match. The duration counts from a transaction's start. */
export const listTransactions = defineHandler(
  ListTransactions,
  (request, { transactions, host }, { rights }) => {
    const { stateFilters, durationFilter, transactionalIdPattern } = request;
    const list = () => {
      const matches = transactionalIdPattern ? clientPattern(transactionalIdPattern) : () => true;
      const states = new Set(stateFilters);
      const producerIds = new Set(request.producerIdFilters);
      const nowMs = host.clock.now();
      const transactionStates = [...transactions.transactions.values()]
        .filter(({ id }) => rights.may("Describe", "TransactionalId", id) && matches(id))
        .filter(({ state }) => states.size === 0 || states.has(state))
        .filter(({ producerId }) => producerIds.size === 0 || producerIds.has(producerId))
        .filter(({ startedAtMs }) => durationFilter < 0n || nowMs - startedAtMs > durationFilter)
        .map(({ id, producerId, state }) => ({ transactionalId: id, producerId, transactionState: state }));
      const known: readonly string[] = TRANSACTION_STATES;
      return {
        transactionStates,
        unknownStateFilters: [...states].filter((state) => !known.includes(state)),
      };
    };
    return { transactionStates: [], unknownStateFilters: [], ...attempt(list) };
  },
);
