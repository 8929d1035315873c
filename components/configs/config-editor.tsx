"use client";

import clsx from "clsx";
import { SlidersHorizontal } from "lucide-react";
import { useMessages, useTranslations } from "next-intl";
import { useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName, useMissingRole } from "@/components/shell/workspace";
import { NoMatch } from "@/components/table/list-card";
import { matchesSearch } from "@/components/table/search-box";
import { topicConfigsRead } from "@/components/topics/reads";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { ConfigEntry } from "@/lib/contract/topics-configs";
import { CONFIG_POLL_MS, useConfigFilter } from "./config-filter";
import { ConfigRow } from "./config-row";
import { applyDraft, type Draft, editOf } from "./draft";
import { ReviewDialog } from "./review-dialog";
import { compareKeys, SECTIONS, sectionOf } from "./sections";

export function ConfigEditor({ topic }: { topic: string }) {
  const query = useLive(topicConfigsRead(useClusterName(), topic), CONFIG_POLL_MS);
  return <Loaded query={query}>{({ items }) => <Form topic={topic} entries={items} />}</Loaded>;
}

function Form({ topic, entries }: { topic: string; entries: ConfigEntry[] }) {
  const t = useTranslations("configs");
  const cluster = useClusterName();
  const missingRole = useMissingRole("operator");
  const helpTexts: Record<string, string> = useMessages().configHelp;
  const helpOf = ({ name, documentation }: ConfigEntry) =>
    helpTexts[name.replaceAll(".", "_")] ?? documentation ?? "";
  const [draft, setDraft] = useState<Draft>({});

  const drafted = entries
    .toSorted((a, b) => compareKeys(a.name, b.name))
    .map((entry) => applyDraft(entry, draft));
  const pending = drafted.filter(({ change }) => change !== "none");
  const edit = editOf(pending);
  const preview = useAction((api) => api.topics.previewConfigs({ cluster, topic, ...edit }), {
    toastErrors: true,
  });

  const overrides = entries.filter(({ source }) => source === "topic");
  const { search, onlySet, toolbar } = useConfigFilter(t("onlyOverrides", { count: overrides.length }));
  const shown = drafted.filter(
    ({ entry }) => matchesSearch(search, entry.name, helpOf(entry)) && (!onlySet || entry.source === "topic"),
  );
  const invalid = pending.filter(({ change }) => change === "invalid").map(({ entry }) => entry.name);
  const obstacle =
    missingRole ??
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
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">{toolbar}</div>
        {shown.length === 0 &&
          (search ? (
            <NoMatch search={search} />
          ) : (
            <EmptyState icon={SlidersHorizontal} title={t("noOverrides")} />
          ))}
        {SECTIONS.map((section) => {
          const rows = shown.filter(({ entry }) => sectionOf(entry.name) === section);
          return (
            rows.length > 0 && (
              <Card key={section} title={t(`sections.${section}`)} className="overflow-hidden">
                <ul>
                  {rows.map((row) => (
                    <ConfigRow
                      key={row.entry.name}
                      drafted={row}
                      help={helpOf(row.entry)}
                      locked={Boolean(missingRole)}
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
          topic={topic}
          edit={edit}
          plan={preview.data}
          onSaved={() => setDraft({})}
          onClose={preview.reset}
        />
      )}
    </>
  );
}
