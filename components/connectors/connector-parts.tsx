import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";

const TONES = {
  RUNNING: "good",
  PAUSED: "neutral",
  STOPPED: "neutral",
  FAILED: "critical",
  RESTARTING: "warning",
  UNASSIGNED: "warning",
} as const satisfies Record<string, Tone>;

const isKnown = (state: string): state is keyof typeof TONES => Object.hasOwn(TONES, state);

/** Connect calls a connector running even when all its tasks have failed, so they come first. */
export function StateBadge({ state, failedTasks = 0 }: { state: string; failedTasks?: number }) {
  const t = useTranslations("connectors");
  if (failedTasks > 0) return <Badge tone="critical">{t("failedTasks", { count: failedTasks })}</Badge>;
  return isKnown(state) ? <Badge tone={TONES[state]}>{t(`states.${state}`)}</Badge> : <Badge>{state}</Badge>;
}

export function TypeBadge({ type }: { type: string }) {
  const t = useTranslations("connectors");
  return (type === "source" || type === "sink") && <Badge>{t(`types.${type}`)}</Badge>;
}

export const shortName = (plugin: string) => plugin.slice(plugin.lastIndexOf(".") + 1);
