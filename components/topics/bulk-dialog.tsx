import { useTranslations } from "next-intl";
import { useState } from "react";
import { useConfigProblem } from "@/components/configs/config-value";
import { read } from "@/components/data/read";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { PreviewTable } from "@/components/table/preview-table";
import { matchesSearch } from "@/components/table/search-box";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { configChoices, parseConfig } from "@/lib/contract/format-config";
import { MAX_PAGE_SIZE } from "@/lib/contract/limits";
import { TOPIC_SETTING_NAMES } from "@/lib/contract/topics-setting-names";
import { BulkReview } from "./bulk-review";

/** One change of a setting, for the topics whose names hold a text. */
export default function BulkDialog({ search: initial, onClose }: { search: string; onClose: () => void }) {
  const t = useTranslations("topics");
  const cluster = useClusterName();
  const problemOf = useConfigProblem();
  const [search, setSearch] = useState(initial);
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [name, setName] = useState("retention.ms");
  const [text, setText] = useState("");
  const [toDefault, setToDefault] = useState(false);
  const listing = (search: string) => read("topics", "list", { cluster, search, pageSize: MAX_PAGE_SIZE });
  // Only where one page cannot hold every topic does the server have to search.
  const total = useLive(listing(""), false).data?.total ?? 0;
  const all = useLive(listing(total > MAX_PAGE_SIZE ? search : ""), false).data?.items;

  const matching = (all ?? []).map((topic) => topic.name).filter((topic) => matchesSearch(search, topic));
  const topics = matching.filter((topic) => !leftOut.includes(topic));
  const parsed = text.trim() ? parseConfig(name, text) : undefined;
  const value = parsed && "value" in parsed ? parsed.value : undefined;
  const edit = { cluster, topics, ...(toDefault ? { remove: [name] } : { set: { [name]: value ?? "" } }) };
  const planning = useAction((api) =>
    api.topics.updateManyConfigs({ ...edit, dryRun: true }).then((plans) => ({ edit, plans: plans.items })),
  );
  if (planning.data) return <BulkReview {...planning.data} onBack={planning.reset} onDone={onClose} />;

  const toggle = (topic: string, on: boolean) =>
    setLeftOut(on ? leftOut.filter((each) => each !== topic) : [...leftOut, topic]);
  return (
    <FormDialog
      wide
      title={t("bulk.title")}
      description={t("bulk.hint")}
      submitLabel={t("bulk.preview")}
      action={planning}
      ready={topics.length > 0 && (toDefault || value !== undefined)}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField
          label={t("bulk.setting")}
          value={name}
          options={TOPIC_SETTING_NAMES.map((each) => ({ value: each, label: each }))}
          onChange={setName}
        />
        <TextField
          label={t("bulk.value")}
          hint={configChoices(name)?.join(" · ")}
          error={toDefault ? undefined : parsed && problemOf(name, parsed)}
          disabled={toDefault}
          value={text}
          onChange={setText}
        />
      </div>
      <Checkbox label={t("bulk.toDefault")} checked={toDefault} onChange={setToDefault} />
      <TextField
        label={t("bulk.search")}
        hint={t("bulk.chosen", { count: topics.length })}
        value={search}
        onChange={setSearch}
      />
      {matching.length > 0 && (
        <PreviewTable
          rows={matching}
          rowKey={(topic) => topic}
          columns={[
            {
              header: t("topic"),
              grow: true,
              cell: (topic) => (
                <Checkbox
                  label={topic}
                  checked={!leftOut.includes(topic)}
                  onChange={(on) => toggle(topic, on)}
                />
              ),
            },
          ]}
        />
      )}
    </FormDialog>
  );
}
