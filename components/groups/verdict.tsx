import clsx from "clsx";
import { CornerDownRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { StuckRecordLinks } from "@/components/messages/next-record-link";
import { RICH_TAGS } from "@/components/ui/rich-text";
import { TONE_FILL, TONE_TEXT } from "@/components/ui/tone";
import { useFormats } from "@/components/ui/use-formats";
import type { GroupDetail } from "@/lib/contract/groups";
import { causeValues } from "@/lib/contract/reason-values";
import { STATUS_STYLES, useReasonText } from "./status";

/** What is going on with a group and why, in the first lines of its page. */
export function Verdict({ group }: { group: GroupDetail }) {
  const t = useTranslations("lag");
  const formats = useFormats();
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
                  {t.rich(`causes.${cause.code}`, { ...causeValues(cause, formats), ...RICH_TAGS })}
                </span>
              </li>
            ))}
          </ul>
        )}
        <StuckRecordLinks group={group} />
      </div>
    </section>
  );
}
