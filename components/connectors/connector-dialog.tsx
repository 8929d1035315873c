import { useTranslations } from "next-intl";
import { useState } from "react";
import { PasteField } from "@/components/connections/paste-field";
import { ErrorNotice } from "@/components/data/error-state";
import { read } from "@/components/data/read";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import type { ConnectorDetail } from "@/lib/contract/connectors";
import { importConnector } from "@/lib/contract/import-connector";
import { shortName } from "./connector-parts";
import { type Draft, SettingFields } from "./setting-fields";
import { useValidation } from "./use-validation";

function PluginField({ value, onChange }: { value: string; onChange: (plugin: string) => void }) {
  const t = useTranslations("connectors");
  const query = useLive(read("connectors", "plugins", { cluster: useClusterName() }), false);
  // A pasted file may name the plugin by an alias.
  const plugins = new Set(["", ...(query.data?.items.map(({ plugin }) => plugin) ?? []), value]);
  const options = Array.from(plugins, (one) => ({ value: one, label: shortName(one) || t("form.choose") }));
  return <SelectField label={t("plugin")} value={value} options={options} onChange={onChange} />;
}

export default function ConnectorDialog({
  saved,
  onClose,
}: {
  saved?: ConnectorDetail;
  onClose: () => void;
}) {
  const t = useTranslations("connectors");
  const tCommon = useTranslations("common");
  const cluster = useClusterName();
  const paths = usePaths();
  // As they were at the opening, so that someone else's change meanwhile is not undone.
  const [before] = useState<Draft>(saved?.config ?? {});
  const [draft, setDraft] = useState(before);
  const [name, setName] = useState(saved?.name ?? "");
  const connector = name.trim();
  const plugin = draft["connector.class"] ?? "";
  const changed = Object.entries(draft).filter(([key, value]) => value !== before[key]);
  const set = Object.fromEntries(changed) as Record<string, string>;
  const remove = Object.keys(before).filter((key) => !(key in draft));
  const edit = { cluster, connector, set, remove };

  const isComplete = connector !== "" && plugin !== "";
  const { settings, valid, error, isChecking } = useValidation({ ...edit, isNew: !saved }, isComplete);
  const save = useAction(
    ({ connectors }) =>
      saved ? connectors.update(edit) : connectors.create({ cluster, connector, config: set }),
    {
      success: t("form.saved", { name: connector }),
      ...(saved ? { onDone: onClose } : { goTo: paths.connector(connector) }),
    },
  );
  const faulty = settings.filter(({ errors }) => errors.length > 0);
  const errorOf = (key: string) => faulty.find((setting) => setting.name === key)?.errors.join(" ");

  function paste(text: string) {
    const { name: named, ...config } = importConnector(text);
    setName(named ?? name);
    setDraft(config);
    return undefined;
  }

  return (
    <FormDialog
      wide
      title={t(saved ? "form.edit" : "form.create")}
      description={t(saved ? "form.editHint" : "form.createHint")}
      submitLabel={saved ? tCommon("save") : t("form.create")}
      action={save}
      ready={isComplete && valid !== false && changed.length + remove.length > 0}
      onClose={onClose}
    >
      {!saved && (
        <>
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField label={t("name")} value={name} error={errorOf("name")} onChange={setName} />
            <PluginField
              value={plugin}
              onChange={(next) => setDraft({ ...draft, "connector.class": next })}
            />
          </div>
          <PasteField action={t("form.paste")} label={t("form.pasted")} onText={paste} />
        </>
      )}
      {plugin && (
        <SettingFields key={plugin} draft={draft} saved={before} settings={settings} onChange={setDraft} />
      )}
      {remove.length > 0 && <Notice tone="info">{t("form.removed", { names: remove.join(", ") })}</Notice>}
      {isChecking && <Notice tone="neutral">{t("form.checking")}</Notice>}
      {valid && <Notice tone="good">{t("form.valid")}</Notice>}
      {valid === false && (
        <Notice tone="warning" title={t("form.invalid", { count: faulty.length })}>
          {errorOf("connector.class") ?? faulty.map((setting) => setting.name).join(", ")}
        </Notice>
      )}
      {!save.error && <ErrorNotice error={error} />}
    </FormDialog>
  );
}
