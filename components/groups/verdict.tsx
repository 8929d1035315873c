import clsx from "clsx";
import { CornerDownRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { RICH_TAGS } from "@/components/ui/rich-text";
import { TONE_FILL, TONE_TEXT } from "@/components/ui/tone";
import { formatExact, formatSeconds } from "@/lib/contract/format";
import type { GroupDetail } from "@/lib/contract/groups";
import type { Cause } from "@/lib/contract/groups-lag";
import { STATUS_STYLES, useReasonText } from "./status";

/** What is going on with a group and why, in the first lines of its page. */
export function Verdict({ group }: { group: GroupDetail }) {
  const t = useTranslations("lag");
  const reasonText = useReasonText();
  const { tone, icon: Icon } = STATUS_STYLES[group.status];
  return (
    <section aria-label={t("status")} className={clsx("flex gap-3 rounded-lg p-4", TONE_FILL[tone])}>
      <Icon className={clsx("mt-0.5 size-5", TONE_TEXT[tone])} />
      <div className="wrap-anywhere min-w-0">
        <h2 className={clsx("font-semibold text-base", TONE_TEXT[tone])}>{t(`statuses.${group.status}`)}</h2>
        <p>{reasonText(group.reason)}</p>
        {group.causes.length > 0 && (
          <ul aria-label={t("why")} className="mt-2 space-y-1 text-muted">
            {group.causes.map((cause) => (
              <li key={JSON.stringify(cause)} className="flex gap-2">
                <CornerDownRight className="mt-0.5 text-faint" />
                <span>
                  <CauseText cause={cause} />
                </span>
              </li>
            ))}
          </ul>
        )}
      </div>
    </section>
  );
}

function CauseText({ cause }: { cause: Cause }) {
  const t = useTranslations("lag.causes");
  switch (cause.code) {
    case "stuck-partition":
    case "open-transaction": {
      const place = { partition: String(cause.partition), offset: formatExact(cause.offset) };
      return t.rich(cause.code, { clientId: "", host: "", ...cause, ...place, ...RICH_TAGS });
    }
    case "hot-partition":
      return t.rich(cause.code, { ...cause, partition: String(cause.partition), ...RICH_TAGS });
    case "stuck-member":
      return t.rich(cause.code, { ...cause, ...RICH_TAGS });
    case "idle-members":
      return t(cause.code, cause);
    case "rebalancing":
      return t(cause.code, { count: cause.count, duration: formatSeconds(cause.seconds) });
  }
}
