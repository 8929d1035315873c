import { useTranslations } from "next-intl";
import { read } from "@/components/data/read";
import { useLive } from "@/components/data/use-live";
import { useClusterName, useMissingRole, useWorkspace } from "@/components/shell/workspace";
import type { Action } from "@/lib/contract/connections";
import type { Role } from "@/lib/contract/roles";

const POLL_MS = 30_000;

interface About {
  topic?: string;
  group?: string;
}

/** Empty until the cluster has answered: it refuses for itself what a page lets through. */
export function useClusterObstacles(about: About = {}) {
  const cluster = useClusterName();
  const { data, isPlaceholderData } = useLive(
    read("connections", "obstacles", { cluster, ...about }),
    POLL_MS,
  );
  return (!isPlaceholderData && data) || {};
}

/** Why Osprey itself would refuse a change to the cluster: the user's role, or the read-only mark. */
export function useOwnObstacle(role: Role): string | undefined {
  const t = useTranslations();
  const { cluster } = useWorkspace();
  const missingRole = useMissingRole(role);
  return (
    missingRole || (cluster?.readOnly ? t("errors.CLUSTER_READ_ONLY", { cluster: cluster.name }) : undefined)
  );
}

/** Why this change cannot be made, by Osprey's rules or the cluster's. */
export function useObstacle(action: Action, about: About = {}, role: Role = "operator"): string | undefined {
  const t = useTranslations();
  const own = useOwnObstacle(role);
  const obstacle = useClusterObstacles(about)[action];
  if (own) return own;
  if (obstacle?.code === "denied") return t("connections.denied", obstacle);
  return obstacle && t("connections.unsupported", obstacle);
}
