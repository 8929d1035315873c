import { ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FiringLink } from "@/components/alerts/summary";
import { useReasonText } from "@/components/groups/status";
import { usePaths } from "@/components/shell/workspace";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { RICH_TAGS } from "@/components/ui/rich-text";
import { ToneIcon } from "@/components/ui/tone";
import { useFormats } from "@/components/ui/use-formats";
import { formatBytes } from "@/lib/contract/format";
import type { Attention, Overview } from "@/lib/contract/overview";

/** An unreachable cluster has the shell's notice, on every page. */
type Item = Exclude<Attention, { code: "cluster-unreachable" }>;

export function AttentionList({ overview, most = 6 }: { overview: Overview; most?: number }) {
  const t = useTranslations("overview");
  const formats = useFormats();
  const paths = usePaths();
  const describe = useDescription();
  const worst = overview.attention.slice(0, most);
  const items = worst.filter((item) => item.code !== "cluster-unreachable");
  const more = overview.attentionTotal - worst.length;

  if (items.length === 0) {
    return overview.stale ? null : (
      <Notice tone="good" action={<FiringLink />}>
        <b className="font-medium">{t("allClear")}</b> <span className="text-muted">{t("allClearHint")}</span>
      </Notice>
    );
  }
  const moreLink = more > 0 && (
    <Link href={`${paths.groups}?sort=-status`} className="link text-muted text-xs">
      {t("attentionMore", { count: more })}
    </Link>
  );
  return (
    <Card title={t("attention")} actions={moreLink} className="overflow-hidden">
      <ul>
        {items.map((item) => {
          const { href, text } = describe(item);
          return (
            <li key={`${item.code} ${href}`} className="border-t">
              <Link href={href} className="flex gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-subtle">
                <ToneIcon tone={item.severity} className="mt-0.5" />
                <span className="wrap-anywhere min-w-0 flex-1 text-muted">{text}</span>
                {item.code === "group" && item.lag !== null && item.lag !== "0" && (
                  <span className="whitespace-nowrap max-sm:hidden">
                    {t("unread", { lag: formats.count(item.lag) })}
                  </span>
                )}
                <ChevronRight className="mt-0.5 text-faint" />
              </Link>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

function useDescription(): (item: Item) => { href: string; text: ReactNode } {
  const t = useTranslations("overview.items");
  const tLag = useTranslations("lag");
  const paths = usePaths();
  const reasonText = useReasonText();
  return (item) => {
    if (item.code === "group") {
      const values = {
        group: item.group,
        status: tLag(`verbs.${item.status}`),
        reason: reasonText(item.reason),
      };
      return { href: paths.group(item.group), text: t.rich("group", { ...values, ...RICH_TAGS }) };
    }
    if ("topic" in item)
      return { href: paths.topic(item.topic), text: t.rich(item.code, { ...item, ...RICH_TAGS }) };
    const values = {
      broker: String(item.broker),
      address: "address" in item ? item.address : "",
      path: "path" in item ? item.path : "",
      used: "used" in item ? item.used : 0,
      free: "freeBytes" in item ? formatBytes(item.freeBytes) : "",
    };
    return { href: paths.broker(item.broker), text: t.rich(item.code, { ...values, ...RICH_TAGS }) };
  };
}
