import { useTranslations } from "next-intl";
import { Amount } from "@/components/ui/amount";
import { Stat } from "@/components/ui/stats";
import type { TopicRow } from "@/lib/contract/topics";

/** What arrives at a cluster, a broker or a topic. */
export function InflowStat({ of }: { of: Pick<TopicRow, "messagesInPerSecond" | "bytesInPerSecond"> }) {
  const t = useTranslations("topics");
  return (
    <Stat
      label={t("messagesIn")}
      note={<Amount value={of.bytesInPerSecond} unit="byteRate" qualifier="estimate" />}
    >
      <Amount value={of.messagesInPerSecond} unit="rate" />
    </Stat>
  );
}
