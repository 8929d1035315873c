import { useTranslations } from "next-intl";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { Meter } from "@/components/ui/meter";
import type { BrokerRow } from "@/lib/contract/brokers";
import { formatBytes } from "@/lib/contract/format";

export const addressOf = ({ host, port }: BrokerRow) => (host === null ? "" : `${host}:${port}`);

export function BrokerState({ state }: Pick<BrokerRow, "state">) {
  const t = useTranslations("brokers.states");
  return <Badge tone={state === "up" ? "good" : "critical"}>{t(state)}</Badge>;
}

export function DiskMeter({ total, free }: { total: string | null; free: string | null }) {
  const t = useTranslations("brokers");
  if (total === null || free === null || total === "0") return <Amount value={null} />;
  const used = 1 - Number(free) / Number(total);
  return (
    <Meter share={used} title={t("diskFree", { free: formatBytes(free), total: formatBytes(total) })}>
      {t("diskUsed", { used })}
    </Meter>
  );
}
