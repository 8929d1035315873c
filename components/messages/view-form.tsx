import { Search } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox, Input, Select, TextField } from "@/components/ui/field";
import type { Formats } from "@/lib/contract/messages";
import { FormatFields } from "./format-fields";
import { PlaceField } from "./place-field";
import { FILTER_KINDS, type TopicPlace, type View } from "./reads";

interface ViewFormProps {
  place: TopicPlace;
  view: View;
  remembered: Formats | undefined;
  onApply: (view: View) => void;
  /** They may hold forms of their own, so they stand outside this one. */
  actions: ReactNode;
}

/** Choices apply at once, and typed text on Enter: a search of a whole topic should not start at every key. */
export function ViewForm({ place, view, remembered, onApply, actions }: ViewFormProps) {
  const t = useTranslations("messages");
  const formId = useId();
  const [edits, setEdits] = useState<Partial<View>>({});
  const draft = { ...view, ...edits };
  const edit = (change: Partial<View>) => setEdits({ ...edits, ...change });
  function apply(change: Partial<View> = {}) {
    onApply({ ...draft, ...change });
    setEdits({});
  }

  return (
    <Card className="space-y-3 p-4">
      <div className="flex flex-wrap gap-2">
        <form
          id={formId}
          className="flex min-w-0 flex-1 basis-96 gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            apply();
          }}
        >
          <Select
            aria-label={t("search.by")}
            className="w-24 shrink-0"
            value={draft.by}
            options={FILTER_KINDS.map((value) => ({ value, label: t(`search.kinds.${value}`) }))}
            onChange={(by) => edit({ by })}
          />
          <Input
            type="search"
            aria-label={t("search.for")}
            placeholder={t(`search.examples.${draft.by}`)}
            maxLength={4000}
            className="font-mono text-xs"
            value={draft.search}
            onChange={({ target }) => (target.value ? edit({ search: target.value }) : apply({ search: "" }))}
          />
          <Button type="submit" variant="primary" icon={Search}>
            <span className="max-sm:sr-only">{t("search.action")}</span>
          </Button>
        </form>
        {actions}
      </div>
      <div className="flex flex-wrap items-end gap-3 text-xs">
        {!view.tail && (
          <>
            <PlaceField
              end="from"
              form={formId}
              value={draft.from}
              onEdit={(from) => edit({ from })}
              onApply={(from) => apply({ from })}
            />
            <PlaceField
              end="to"
              form={formId}
              value={draft.to}
              onEdit={(to) => edit({ to })}
              onApply={(to) => apply({ to })}
            />
          </>
        )}
        <div className="w-28">
          <TextField
            form={formId}
            label={t("partitions")}
            placeholder={t("allPartitions")}
            title={t("partitionsHint")}
            value={draft.partitions}
            onChange={(partitions) => edit({ partitions })}
          />
        </div>
        <FormatFields place={place} chosen={view} remembered={remembered} onChange={apply} />
        <div className="flex h-8 items-center gap-4">
          {draft.by !== "cel" && (
            <Checkbox
              label={t("search.ignoreCase")}
              checked={draft.ignoreCase}
              onChange={(ignoreCase) => apply({ ignoreCase })}
            />
          )}
          <Checkbox
            label={t("showAborted")}
            checked={draft.aborted}
            onChange={(aborted) => apply({ aborted })}
          />
        </div>
      </div>
    </Card>
  );
}
