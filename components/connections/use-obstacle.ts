import { useTranslations } from "next-intl";
import { useDenial } from "@/components/account/use-access";
import { read } from "@/components/data/read";
import { useLive } from "@/components/data/use-live";
import { useClusterName, useWorkspace } from "@/components/shell/workspace";
import type { Need } from "@/lib/contract/access";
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

/**
 * Why Osprey itself would refuse a change to the cluster: the user's rights, or the read-only mark.
 * With no topic and no group, the change is to the whole cluster.
 */
export function useOwnObstacle(role: Role, about: Omit<Need, "role" | "cluster"> = {}): string | undefined {
  const t = useTranslations();
  const { cluster } = useWorkspace();
  const denial = useDenial({ ...about, role, cluster: useClusterName() });
  return denial || (cluster?.readOnly ? t("errors.CLUSTER_READ_ONLY", { cluster: cluster.name }) : undefined);
}

/** Why this change cannot be made, by Osprey's rules or the cluster's. */
export function useObstacle(action: Action, about: About = {}, role: Role = "operator"): string | undefined {
  const t = useTranslations();
  const own = useOwnObstacle(role, { ...about, anyPart: action === "createTopic" });
  const obstacle = useClusterObstacles(about)[action];
  if (own) return own;
  if (obstacle?.code === "denied") return t("connections.denied", obstacle);
  return obstacle && t("connections.unsupported", obstacle);
}
