import clsx from "clsx";
import { SlidersHorizontal } from "lucide-react";
import { useMessages, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useAction } from "@/components/data/use-action";
import { NoMatch } from "@/components/table/list-card";
import { matchesSearch } from "@/components/table/search-box";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { ConfigEntry } from "@/lib/contract/topics-configs";
import { useConfigFilter } from "./config-filter";
import { ConfigRow } from "./config-row";
import { applyDraft, type Draft, editOf } from "./draft";
import { ReviewDialog } from "./review-dialog";
import type { ConfigSubject } from "./subject";

interface ConfigEditorProps {
  subject: ConfigSubject;
  entries: ConfigEntry[];
  /** Goes beside the search. */
  children?: ReactNode;
}

export function ConfigEditor({ subject, entries, children }: ConfigEditorProps) {
  const t = useTranslations("configs");
  const { own, sectioning } = subject;
  const helpTexts: Record<string, string> = useMessages().configHelp;
  const helpOf = ({ name, documentation }: ConfigEntry) =>
    helpTexts[name.replaceAll(".", "_")] ?? documentation?.replace(/<\/?\w+[^>]*>/g, "") ?? "";
  const [draft, setDraft] = useState<Draft>({});

  const drafted = entries
    .toSorted((a, b) => sectioning.compare(a.name, b.name))
    .map((entry) => applyDraft(entry, draft, own));
  const pending = drafted.filter(({ change }) => change !== "none");
  const edit = editOf(pending);
  const preview = useAction((api) => subject.preview(api, edit), {
    toastErrors: true,
  });

  const isSet = ({ source }: ConfigEntry) => (own === "topic" ? source === own : source !== "default");
  const { search, onlySet, toolbar } = useConfigFilter(
    t(own === "topic" ? "onlyOverrides" : "onlyChanged", { count: entries.filter(isSet).length }),
  );
  const shown = drafted.filter(
    ({ entry }) => matchesSearch(search, entry.name, helpOf(entry)) && (!onlySet || isSet(entry)),
  );
  const invalid = pending.filter(({ change }) => change === "invalid").map(({ entry }) => entry.name);
  const obstacle =
    subject.obstacle ??
    (invalid.length > 0 ? t("fixFirst", { names: invalid.join(", ") }) : undefined) ??
    (pending.length === 0 ? t("nothingChanged") : undefined);

  return (
    <>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (!obstacle) preview.mutate();
        }}
      >
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          {toolbar}
          {children}
        </div>
        {shown.length === 0 &&
          (search ? (
            <NoMatch search={search} />
          ) : (
            <EmptyState icon={SlidersHorizontal} title={t("noOverrides")} />
          ))}
        {sectioning.sections.map((section) => {
          const rows = shown.filter(({ entry }) => sectioning.sectionOf(entry) === section);
          return (
            rows.length > 0 && (
              <Card key={section} title={t(`sections.${section}`)} className="overflow-hidden">
                <ul>
                  {rows.map((row) => (
                    <ConfigRow
                      key={row.entry.name}
                      drafted={row}
                      help={helpOf(row.entry)}
                      locked={Boolean(subject.obstacle)}
                      removable={row.entry.source === own}
                      onEdit={(typed) => setDraft({ ...draft, [row.entry.name]: typed })}
                    />
                  ))}
                </ul>
              </Card>
            )
          );
        })}
        <div
          className={clsx(
            "mx-auto flex max-w-md items-center gap-2 rounded-xl border bg-raised p-2 pl-4",
            pending.length > 0 && "sticky bottom-4 shadow-overlay",
          )}
        >
          <span role="status" className="mr-auto text-muted">
            {t("pending", { count: pending.length })}
          </span>
          <Button variant="ghost" disabled={pending.length === 0} onClick={() => setDraft({})}>
            {t("discard")}
          </Button>
          <Button type="submit" variant="primary" disabledReason={obstacle} busy={preview.isPending}>
            {t("review")}
          </Button>
        </div>
      </form>
      {preview.data && (
        <ReviewDialog
          name={subject.name}
          save={(api) => subject.save(api, edit)}
          plan={preview.data}
          onSaved={() => setDraft({})}
          onClose={preview.reset}
        />
      )}
    </>
  );
}
