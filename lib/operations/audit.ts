import type { ErrorCode } from "@/lib/contract/errors";
import type { AuditDeclaration, Resource } from "@/lib/contract/operation";
import type { Database } from "@/lib/db/database";
import type { Context } from "./context";

interface Caller extends Pick<Context, "actor" | "address"> {
  services: { database: Database; log: Pick<Console, "error"> };
}

/** A denied call's input is not validated, so its names may be of any length. */
const MAX_NAME_LENGTH = 1000;

const nameOf = (value: unknown) =>
  typeof value === "string" || typeof value === "number" ? String(value).slice(0, MAX_NAME_LENGTH) : null;

/**
 * Writes the entry before the change is tried, so that no change goes unrecorded.
 * The returned function adds the outcome; an entry without one means that Osprey stopped midway.
 */
export async function beginAudit(
  { services: { database, log }, actor, address }: Caller,
  resource: Resource,
  { action, record = [] }: AuditDeclaration,
  input: unknown,
) {
  const fields: Record<string, unknown> = Object(input);
  const details = Object.fromEntries(record.map((field) => [field, fields[field]]));
  const data = {
    time: Date.now(),
    actor: actor?.name ?? null,
    address,
    action,
    cluster: nameOf(fields.cluster),
    resource,
    name: nameOf(fields[resource]),
    details: JSON.stringify(details),
  };
  const { id } = await database.run((db) => db.auditEntry.create({ data, select: { id: true } }));

  return async (outcome: "OK" | ErrorCode, facts: Record<string, unknown> = {}) => {
    const ending = { outcome, details: JSON.stringify({ ...details, ...facts }) };
    // The change has happened by now, so failing to note its outcome must not hide it from the caller.
    await database
      .run((db) => db.auditEntry.updateMany({ where: { id }, data: ending }))
      .catch((err) => log.error({ err, action, outcome }, "Could not complete an audit entry"));
  };
}
