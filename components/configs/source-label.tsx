import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import type { ConfigEntry } from "@/lib/contract/topics-configs";

/** Where a value comes from. Anything but Kafka's own default stands out. */
export function SourceLabel({ source }: Pick<ConfigEntry, "source">) {
  const label = useTranslations("configs.sources")(source);
  return source === "default" ? (
    <span className="px-1.5 text-faint text-xs">{label}</span>
  ) : (
    <Badge>{label}</Badge>
  );
}
