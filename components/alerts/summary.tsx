import { BellOff } from "lucide-react";
import { useTranslations } from "next-intl";
import { useAccess } from "@/components/account/use-access";
import { alertSummaryRead } from "@/components/data/read";
import { useLive } from "@/components/data/use-live";
import { ALERT_PATHS } from "@/components/shell/paths";
import { Link } from "@/components/ui/link";
import { useFormats } from "@/components/ui/use-formats";

const SUMMARY_POLL_MS = 5_000;

export function FiringCount() {
  const t = useTranslations("alerts");
  const formats = useFormats();
  const count = useLive(alertSummaryRead, SUMMARY_POLL_MS).data?.firing;
  if (!count) return null;
  return (
    <span
      title={t("firingCount", { count })}
      className="rounded-full bg-critical px-1.5 text-surface text-xs leading-4.5 md:ml-auto"
    >
      {formats.count(count)}
    </span>
  );
}

/** A rule may fire though the overview sees no trouble: on another cluster, or by a threshold of its own. */
export function FiringLink() {
  const t = useTranslations("alerts");
  const count = useLive(alertSummaryRead, SUMMARY_POLL_MS).data?.firing;
  if (!count) return null;
  return (
    <Link href={ALERT_PATHS.alerts} className="link font-medium text-critical">
      {t("firingSentence", { count })}
    </Link>
  );
}

/** Quiet on purpose: on a laptop, nobody needs to be told. */
export function NoChannelNotice() {
  const t = useTranslations("alerts");
  // The count beside the navigation polls this for every page.
  const count = useLive(alertSummaryRead, false).data?.rulesWithoutChannel;
  const seesChannels = useAccess().allows({});
  if (!count || !seesChannels) return null;
  return (
    <p className="flex gap-3 px-4.25 text-muted text-xs">
      <BellOff className="text-faint" />
      <span>
        {t("noChannel", { count })}{" "}
        <Link href={ALERT_PATHS.channels} className="link font-medium text-accent">
          {t("addChannel")}
        </Link>
      </span>
    </p>
  );
}
