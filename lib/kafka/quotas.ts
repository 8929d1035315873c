import { AlterClientQuotas, DescribeClientQuotas } from "@/lib/wire/messages";
import type { KafkaClient } from "./client";
import { throwIfFailed } from "./errors";
import { sendToController } from "./topics";

const ENTITY_TYPES = { user: "user", clientId: "client-id", ip: "ip" } as const;
const PARTS = Object.keys(ENTITY_TYPES) as (keyof typeof ENTITY_TYPES)[];

/** A null name is the default for all that have no quota of their own. */
export type QuotaEntity = { -readonly [Part in keyof typeof ENTITY_TYPES]?: string | null | undefined };

export async function listQuotas(client: KafkaClient) {
  const answer = await client.sendToAny(DescribeClientQuotas, { components: [], strict: false });
  throwIfFailed(answer);
  return (answer.entries ?? []).map((entry) => {
    const entity: QuotaEntity = {};
    for (const part of PARTS) {
      const named = entry.entity.find(({ entityType }) => entityType === ENTITY_TYPES[part]);
      if (named) entity[part] = named.entityName;
    }
    return { entity, limits: Object.fromEntries(entry.values.map(({ key, value }) => [key, value])) };
  });
}

/** A null limit is removed; those that are not named stay. */
export async function alterQuota(client: KafkaClient, of: QuotaEntity, limits: [string, number | null][]) {
  const entity = PARTS.filter((part) => of[part] !== undefined).map((part) => ({
    entityType: ENTITY_TYPES[part],
    entityName: of[part],
  }));
  const ops = limits.map(([key, value]) => ({ key, value: value ?? 0, remove: value === null }));
  const request = { entries: [{ entity, ops }], validateOnly: false };
  throwIfFailed((await sendToController(client, AlterClientQuotas, request)).entries[0]);
}
