import type { Inputs } from "@/lib/contract";
import { DONE } from "@/lib/contract/fields";
import type { Role } from "@/lib/contract/roles";
import { unlessMissing } from "@/lib/kafka/http-service";
import type { SchemaBody } from "@/lib/messages/registry";
import type { Context } from "../context";
import { operations } from "../implement";
import { requireSubject, withRegistry } from "./registry";

function candidateIn(context: Context, input: Required<Inputs["schemas"]["check"]>, role: Role): SchemaBody {
  const { cluster, subject, type, schema, references } = input;
  requireSubject(context, cluster, subject, role);
  for (const reference of references) requireSubject(context, cluster, reference.subject);
  return { schema, schemaType: type, references };
}

export const check = operations.schemas.check.handler(({ input, context }) => {
  const candidate = candidateIn(context, input, "viewer");
  return withRegistry(context, input.cluster, (registry) => registry.check(input.subject, candidate));
});

export const register = operations.schemas.register.handler(({ input, context }) => {
  const candidate = candidateIn(context, input, "operator");
  return withRegistry(context, input.cluster, async (registry) => {
    const known = (await registry.versions(input.subject).catch(unlessMissing)) ?? [];
    const { id, version } = await registry.register(input.subject, candidate);
    context.noteInAudit({ before: { version: known.at(-1) ?? null }, after: { version, id } });
    return { id, version, isNew: !known.includes(version) };
  });
});

export const setCompatibility = operations.schemas.setCompatibility.handler(({ input, context }) => {
  const { cluster, subject, level } = input;
  requireSubject(context, cluster, subject, "operator");
  return withRegistry(context, cluster, async (registry) => {
    context.noteInAudit({ before: { level: (await registry.level(subject)) ?? null }, after: { level } });
    await registry.setLevel(subject, level);
    return DONE;
  });
});

export const setDefaultCompatibility = operations.schemas.setDefaultCompatibility.handler(
  ({ input: { cluster, level }, context }) =>
    withRegistry(context, cluster, async (registry) => {
      context.noteInAudit({ before: { level: await registry.defaultLevel() }, after: { level } });
      await registry.setDefaultLevel(level);
      return DONE;
    }),
);

export const remove = operations.schemas.delete.handler(({ input, context }) => {
  const { cluster, subject, version, permanent } = input;
  requireSubject(context, cluster, subject, "operator");
  return withRegistry(context, cluster, async (registry) => {
    context.noteInAudit({ before: { versions: await registry.versions(subject).catch(unlessMissing) } });
    await registry.delete(subject, version, permanent);
    return DONE;
  });
});
