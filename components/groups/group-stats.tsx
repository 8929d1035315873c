import { useTranslations } from "next-intl";
import { Amount } from "@/components/ui/amount";
import { Stat, Stats } from "@/components/ui/stats";
import { useFormats } from "@/components/ui/use-formats";
import { formatExact } from "@/lib/contract/format";
import type { GroupDetail } from "@/lib/contract/groups";
import { LagAmount, TimeLag } from "./lag-columns";

export function GroupStats({ group }: { group: GroupDetail }) {
  const t = useTranslations("lag");
  const formats = useFormats();
  const tGroups = useTranslations("groups");
  const { status, offsetLag, secondsToCatchUp, secondsUntilLoss } = group;
  const rates = group.topics.flatMap((topic) => topic.messagesInPerSecond ?? []);
  const arriving = formats.rate(rates.reduce((sum, rate) => sum + rate, 0));
  const known = status !== "unknown";
  const behind = status !== "caught-up" && status !== "keeping-up";
  const catchUpNote = secondsToCatchUp !== null ? "atThisPace" : behind ? "notGaining" : "nothingToCatch";
  const lossNote = secondsUntilLoss !== null ? "untilRetention" : "noLossAhead";
  return (
    <Stats>
      <Stat
        label={t("lag")}
        meaning={t("lagMeaning")}
        note={offsetLag !== null && t("offsetLagNote", { value: formatExact(offsetLag) })}
      >
        <LagAmount {...group} />
      </Stat>
      <Stat label={t("timeLag")} meaning={t("timeLagMeaning")} note={t(`bases.${group.lagSecondsBasis}`)}>
        <TimeLag {...group} />
      </Stat>
      <Stat label={t("consumed")} note={rates.length > 0 && t("arriving", { rate: arriving })}>
        <Amount value={group.consumedPerSecond} unit="rate" />
      </Stat>
      <Stat label={t("catchUp")} meaning={t("catchUpMeaning")} note={known && t(catchUpNote)}>
        <Amount value={secondsToCatchUp} unit="seconds" qualifier="estimate" />
      </Stat>
      <Stat
        label={t("untilLoss")}
        meaning={t("untilLossMeaning")}
        note={known && t(group.reason.code === "lost" ? "alreadyLost" : lossNote)}
      >
        <Amount value={secondsUntilLoss} unit="seconds" qualifier="estimate" />
      </Stat>
      <Stat label={tGroups("members")} note={tGroups("kafkaState", { state: group.state })}>
        <Amount value={group.memberCount} />
      </Stat>
    </Stats>
  );
}
