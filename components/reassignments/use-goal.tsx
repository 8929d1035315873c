import { useTranslations } from "next-intl";
import { useState } from "react";
import { read } from "@/components/data/read";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { useCountField } from "@/components/ui/use-number-field";
import { MAX_PAGE_SIZE } from "@/lib/contract/limits";
import type { Goal } from "@/lib/contract/reassignments";

const CHOICES = ["replicas", "size", "drain", "factor"] as const;

/** The fields that say what a reassignment is for. The goal is undefined while they are incomplete. */
export function useGoal(drain: number | undefined) {
  const t = useTranslations();
  const cluster = useClusterName();
  const brokers =
    useLive(read("brokers", "list", { cluster, pageSize: MAX_PAGE_SIZE }), false).data?.items ?? [];
  const [choice, setChoice] = useState<(typeof CHOICES)[number]>(drain === undefined ? "replicas" : "drain");
  const [picked, setPicked] = useState(drain);
  const [shrink, setShrink] = useState(false);
  const [topic, setTopic] = useState("");
  const factor = useCountField([1, Math.max(1, brokers.length)]);
  const broker = picked ?? brokers[0]?.id;

  function goalOf(): Goal | undefined {
    if (choice === "drain") return broker === undefined ? undefined : { type: "drain", broker, shrink };
    if (choice !== "factor") return { type: "balance", by: choice };
    if (!topic.trim() || !factor.value) return undefined;
    return { type: "replication-factor", topic: topic.trim(), factor: factor.value };
  }

  const fields = (
    <>
      <SelectField
        label={t("reassignments.goal")}
        hint={t(`reassignments.goalHints.${choice}`)}
        value={choice}
        options={CHOICES.map((value) => ({ value, label: t(`reassignments.goals.${value}`) }))}
        onChange={setChoice}
      />
      {choice === "drain" && (
        <>
          <SelectField
            label={t("brokers.broker")}
            value={String(broker)}
            options={brokers.map(({ id }) => ({
              value: String(id),
              label: t("brokers.name", { id: String(id) }),
            }))}
            onChange={(id) => setPicked(Number(id))}
          />
          <Checkbox label={t("reassignments.shrink")} checked={shrink} onChange={setShrink} />
        </>
      )}
      {choice === "factor" && (
        <div className="grid grid-cols-[2fr_1fr] gap-3">
          <TextField label={t("topics.topic")} value={topic} onChange={setTopic} />
          <TextField label={t("reassignments.factor")} inputMode="numeric" {...factor.field} />
        </div>
      )}
    </>
  );
  return { goal: goalOf(), fields };
}
