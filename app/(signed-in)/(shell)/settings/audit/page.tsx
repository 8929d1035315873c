import { createLoader } from "nuqs/server";
import { AuditPage } from "@/components/audit/audit-page";
import { auditParams, auditRead } from "@/components/audit/reads";
import { Preload } from "@/components/data/preload";
import type { RouteProps } from "@/components/shell/paths";

export default async function Audit({ searchParams }: RouteProps) {
  const state = await createLoader(auditParams)(searchParams);
  return (
    <Preload reads={[auditRead(state)]}>
      <AuditPage />
    </Preload>
  );
}
