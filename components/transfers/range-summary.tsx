import { useTranslations } from "next-intl";
import { useTimeFormat } from "@/components/ui/time";
import { placeOf, type SelectionInput } from "@/lib/contract/messages-fields";
import type { RangeInput } from "@/lib/contract/transfers";

/** The page's newest-first view of a topic is all of it. */
export function rangeOf({ aborted: _, from, ...rest }: SelectionInput): RangeInput {
  return { ...rest, from: from === "latest" ? "earliest" : from };
}

/** Says which messages a transfer takes. */
export function RangeSummary({ topic, range }: { topic: string; range: RangeInput }) {
  const t = useTranslations("transfers.range");
  const formatTime = useTimeFormat("full");
  const ends = (["from", "to"] as const).flatMap((end) => {
    const value = range[end];
    if (!value || value === "earliest") return [];
    const { time } = placeOf(value);
    return time === undefined ? t(`${end}Offset`, { value }) : t(`${end}Time`, { value: formatTime(time) });
  });
  const conditions = (["partitions", "contains", "regex", "cel"] as const).flatMap((name) => {
    const value = range[name];
    return value ? t(name, { value }) : [];
  });
  const lines = [...ends, ...conditions];
  return (
    <div className="flex flex-col gap-1.5">
      <p className="font-medium">{t("title")}</p>
      <ul className="wrap-anywhere rounded-md border bg-subtle px-2.5 py-1.5">
        {(lines.length > 0 ? lines : [t("whole", { topic })]).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <p className="text-faint text-xs">{t("hint")}</p>
    </div>
  );
}
