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

/** Why this change cannot be made: the user's role, the read-only mark, or the cluster itself. */
export function useObstacle(action: Action, about: About = {}, role: Role = "operator"): string | undefined {
  const t = useTranslations();
  const { cluster } = useWorkspace();
  const missingRole = useMissingRole(role);
  const obstacle = useClusterObstacles(about)[action];
  if (missingRole) return missingRole;
  if (cluster?.readOnly) return t("errors.CLUSTER_READ_ONLY", { cluster: cluster.name });
  if (obstacle?.code === "denied") return t("connections.denied", obstacle);
  return obstacle && t("connections.unsupported", obstacle);
}
