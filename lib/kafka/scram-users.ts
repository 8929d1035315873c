import { pbkdf2, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { AlterUserScramCredentials, DescribeUserScramCredentials } from "@/lib/wire/messages";
import { SCRAM_MECHANISMS, type ScramMechanism } from "@/lib/wire/scram";
import type { KafkaClient } from "./client";
import { throwIfFailed } from "./errors";
import { sendToController } from "./topics";

const SALT_BYTES = 32;

export async function listScramUsers(client: KafkaClient) {
  const answer = await client.sendToAny(DescribeUserScramCredentials, { users: null });
  throwIfFailed(answer);
  return answer.results.map(({ user, credentialInfos }) => ({
    name: user,
    credentials: SCRAM_MECHANISMS.flatMap(({ name, type }) =>
      credentialInfos
        .filter(({ mechanism }) => mechanism === type)
        .map(({ iterations }) => ({ mechanism: name, iterations })),
    ),
  }));
}

// Kafka refuses a request that names a user twice, so each mechanism takes a call of its own.

/** The password is salted here, and never leaves this process. */
export async function setScramCredential(
  client: KafkaClient,
  { type, keyBytes, hash }: ScramMechanism,
  { name, password, iterations }: { name: string; password: string; iterations: number },
): Promise<void> {
  const salt = randomBytes(SALT_BYTES);
  const saltedPassword = await promisify(pbkdf2)(password, salt, iterations, keyBytes, hash);
  const request = {
    deletions: [],
    upsertions: [{ name, mechanism: type, iterations, salt, saltedPassword }],
  };
  throwIfFailed((await sendToController(client, AlterUserScramCredentials, request)).results[0]);
}

export async function deleteScramCredential(client: KafkaClient, { type }: ScramMechanism, name: string) {
  const request = { deletions: [{ name, mechanism: type }], upsertions: [] };
  throwIfFailed((await sendToController(client, AlterUserScramCredentials, request)).results[0]);
}
