import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { Checkbox, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { focusableWhenOverflowing } from "@/components/ui/scroll-ref";
import { useFormats } from "@/components/ui/use-formats";
import { useCountField } from "@/components/ui/use-number-field";
import type { Inputs } from "@/lib/contract";
import { formatBytes, formatExact } from "@/lib/contract/format";
import type { ReplayPreview } from "@/lib/contract/transfers";
import { MAX_RATE, USUAL_RATE } from "@/lib/contract/transfers-fields";

const DOUBTS = ["different", "missing", "unchecked"] as const;

interface ReplayReviewProps {
  input: Inputs["transfers"]["previewReplay"];
  preview: ReplayPreview;
  onBack: () => void;
  onDone: () => void;
}

export function ReplayReview({ input, preview, onBack, onDone }: ReplayReviewProps) {
  const t = useTranslations("transfers");
  const formats = useFormats();
  const { cluster, topic } = input;
  const { count, groups, schemas, until } = preview;
  const rate = useCountField([1, MAX_RATE], USUAL_RATE);
  const [ignoreSchemaIds, setIgnoreSchemaIds] = useState(false);
  const start = useAction(
    (api) => api.transfers.replay({ ...input, until, ratePerSecond: rate.value, ignoreSchemaIds }),
    {
      success: t("replay.started"),
      onDone,
    },
  );

  const idsThatAre = (wanted: string) =>
    schemas.flatMap(({ id, status }) => (status === wanted ? id : [])).join(", ");
  const doubts = DOUBTS.filter(idsThatAre).map((status) =>
    t(`replay.schemaStatus.${status}`, { ids: idsThatAre(status) }),
  );
  const strangers = preview.origins.filter((origin) => origin.topic !== topic);
  const warnings = [
    cluster === input.fromCluster && topic === input.fromTopic && t("replay.sameTopic"),
    strangers.length > 0 &&
      t("replay.otherOrigins", {
        origins: strangers.map((it) => `${it.topic} (${formatExact(it.count)})`).join(", "),
      }),
    preview.tombstones > 0 && t("tombstones", { count: preview.tombstones }),
    preview.unsettled > 0 && t("replay.unsettled", { count: preview.unsettled }),
    preview.undecided > 0 && t("replay.undecided", { count: preview.undecided }),
  ].filter((warning) => warning !== false);

  return (
    <FormDialog
      title={t("replay.review")}
      description={t("replay.summary", { count, size: formatBytes(preview.sizeBytes), topic, cluster })}
      submitLabel={t("replay.start")}
      action={start}
      ready={count > 0 && rate.value !== undefined && (doubts.length === 0 || ignoreSchemaIds)}
      onClose={onBack}
    >
      <div className="flex flex-col gap-1.5">
        <p className="font-medium">{t("replay.groups")}</p>
        <ul
          ref={focusableWhenOverflowing}
          className="wrap-anywhere max-h-40 overflow-y-auto rounded-md border bg-subtle px-2.5 py-1.5"
        >
          {groups.length === 0 && <li className="text-muted">{t("replay.noGroups", { topic })}</li>}
          {groups.map(({ group, memberCount }) => (
            <li key={group} className="flex justify-between gap-3">
              {group}
              <span className="shrink-0 text-faint">{t("replay.members", { count: memberCount })}</span>
            </li>
          ))}
        </ul>
      </div>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {doubts.length > 0 ? (
        <Notice tone="critical" title={t("replay.schemasDiffer", { cluster })}>
          <p className="mb-2">{doubts.join(" ")}</p>
          <Checkbox
            label={t("replay.ignoreSchemaIds")}
            checked={ignoreSchemaIds}
            onChange={setIgnoreSchemaIds}
          />
        </Notice>
      ) : (
        schemas.length > 0 && (
          <Notice tone="good">{t("replay.schemasSame", { cluster, ids: idsThatAre("same") })}</Notice>
        )
      )}
      <TextField
        label={t("replay.rate")}
        hint={rate.value && t("replay.rateHint", { time: formats.seconds(Math.ceil(count / rate.value)) })}
        {...rate.field}
      />
    </FormDialog>
  );
}
