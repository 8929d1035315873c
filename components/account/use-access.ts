import { useTranslations } from "next-intl";
import { useMemo } from "react";
import { useWorkspace } from "@/components/shell/workspace";
import { Access, type Need } from "@/lib/contract/access";

/** The user's rights, for what a page shows. The server checks for itself. */
export function useAccess(): Access {
  const { grants, ownerGrants } = useWorkspace().session;
  return useMemo(() => new Access(ownerGrants ? [grants, ownerGrants] : [grants]), [grants, ownerGrants]);
}

/** Why the user may not do this, or undefined if they may. */
export function useDenial(need: Need): string | undefined {
  const t = useTranslations("errors");
  const denial = useAccess().denialOf(need);
  return denial && t(denial.code, denial.parameters as Record<string, string>);
}
