import {
  ArrowRightToLine,
  CircleCheck,
  CircleHelp,
  CirclePause,
  CircleStop,
  History,
  Lock,
  type LucideIcon,
  OctagonAlert,
  TrendingDown,
  TrendingUp,
} from "lucide-react";
import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import { useFormats } from "@/components/ui/use-formats";
import type { Lag, Reason } from "@/lib/contract/groups-lag";
import type { Status } from "@/lib/contract/groups-status";
import { reasonValues } from "@/lib/contract/reason-values";

export const STATUS_STYLES: Record<Status, { tone: Tone; icon: LucideIcon }> = {
  "losing-data": { tone: "critical", icon: OctagonAlert },
  "ahead-of-log": { tone: "critical", icon: ArrowRightToLine },
  stalled: { tone: "critical", icon: CirclePause },
  blocked: { tone: "warning", icon: Lock },
  stopped: { tone: "warning", icon: CircleStop },
  "falling-behind": { tone: "warning", icon: TrendingUp },
  rewound: { tone: "info", icon: History },
  "catching-up": { tone: "info", icon: TrendingDown },
  unknown: { tone: "neutral", icon: CircleHelp },
  "keeping-up": { tone: "good", icon: CircleCheck },
  "caught-up": { tone: "good", icon: CircleCheck },
};

export function useReasonText(): (reason: Reason) => string {
  const t = useTranslations("lag");
  const formats = useFormats();
  return (reason) =>
    t(`reasons.${reason.code}`, reasonValues(reason, t("where", { partitions: reason.partitions }), formats));
}

/** The status in a word, with its reason on hover. */
export function StatusBadge({ status, reason }: Pick<Lag, "status" | "reason">) {
  const t = useTranslations("lag");
  const reasonText = useReasonText();
  return (
    <Badge {...STATUS_STYLES[status]} title={reasonText(reason)}>
      {t(`statuses.${status}`)}
    </Badge>
  );
}
