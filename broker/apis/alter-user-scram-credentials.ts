import { ErrorCode } from "@/lib/wire/errors";
import { AlterUserScramCredentials } from "@/lib/wire/messages";
import { SCRAM_ITERATIONS, SCRAM_MECHANISMS } from "@/lib/wire/scram";
import { Refusal } from "../refusal";
import { scramCredential, scramKey } from "../security/credentials";
import { groupBy } from "../system/maps";
import { defineHandler } from "./handler";

/** As in Kafka, one request can make one change for each user. */
export const alterUserScramCredentials = defineHandler(
  AlterUserScramCredentials,
  async (request, { controller, metadata }, { rights }) => {
    const changes = [
      ...request.deletions.map((deletion) => ({ ...deletion, secret: undefined })),
      ...request.upsertions.map(({ name, mechanism, ...secret }) => ({ name, mechanism, secret })),
    ];
    const results = await controller.changeEach(
      [...groupBy(changes, ({ name }) => name)],
      ([user, [change, another]], draft) => {
        rights.demand("Alter", "Cluster");
        if (!change || another) throw new Refusal(ErrorCode.DuplicateResource, `${user} is named twice`);
        if (user === "") throw new Refusal(ErrorCode.UnacceptableCredential, "The user needs a name");
        const mechanism = SCRAM_MECHANISMS.find(({ type }) => type === change.mechanism);
        if (!mechanism)
          throw new Refusal(ErrorCode.UnsupportedSaslMechanism, "The SCRAM mechanism is unknown");
        const key = scramKey(user, mechanism.type);
        const { secret } = change;
        if (!secret && !metadata.scram.has(key))
          throw new Refusal(ErrorCode.ResourceNotFound, `${user} has no such credential`);
        const { min, max } = SCRAM_ITERATIONS;
        if (
          secret &&
          (secret.iterations < min || secret.iterations > max || secret.saltedPassword.length === 0)
        ) {
          throw new Refusal(
            ErrorCode.UnacceptableCredential,
            `A credential needs a password and ${min} to ${max} iterations`,
          );
        }
        draft.put("scram", key, secret ? scramCredential(user, mechanism, secret) : null);
      },
    );
    return { results: results.map(({ item: [user], ...outcome }) => ({ user, ...outcome })) };
  },
);
