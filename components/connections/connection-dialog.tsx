import { PlugZap } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { ErrorNotice } from "@/components/data/error-state";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import type { Connection } from "@/lib/contract/connections";
import { type Imported, importClientProperties } from "@/lib/contract/import-client";
import { CLUSTER_NAME } from "@/lib/contract/limits";
import { PasteField } from "./paste-field";
import { SettingsFields } from "./settings-fields";
import { TestOutcome } from "./test-outcome";

export interface Subject {
  saved?: Connection;
  /** A new cluster's first values. */
  start?: { name: string; imported: Imported };
}

export default function ConnectionDialog({ saved, start, onClose }: Subject & { onClose: () => void }) {
  const t = useTranslations("connections");
  const tCommon = useTranslations("common");
  const [name, setName] = useState(saved?.name ?? start?.name ?? "");
  const [{ settings, files }, setDraft] = useState<Imported>(
    start?.imported ?? {
      settings: saved?.settings ?? { bootstrapServers: "" },
      files: { trustStore: [], keyStore: [] },
    },
  );

  const cluster = name.trim();
  const test = useAction((api) => api.connections.test({ cluster: saved?.name, settings }));
  const save = useAction((api) => api.connections[saved ? "update" : "create"]({ cluster, settings }), {
    success: t("saved", { name: cluster }),
    onDone: onClose,
  });
  function change(edit: (draft: Imported) => Imported) {
    setDraft(edit);
    test.reset();
  }
  const set = (values: Partial<ClusterSettings>) =>
    change((draft) => ({ ...draft, settings: { ...draft.settings, ...values } }));

  /** The security is replaced whole. What a client.properties cannot say stays. */
  function fill(text: string) {
    const { unused, ...imported } = importClientProperties(text);
    const stays = /^(readOnly|metricsUrl|zookeeper|connect|schemaRegistry)/;
    const kept = Object.fromEntries(Object.entries(settings).filter(([name]) => stays.test(name)));
    const bootstrapServers = imported.settings.bootstrapServers || settings.bootstrapServers;
    change(() => ({
      ...imported,
      settings: { ...kept, ...imported.settings, bootstrapServers },
    }));
    return unused.length > 0 ? t("filledExcept", { keys: unused.join(", ") }) : t("filled");
  }

  const lacksFile = (["trustStore", "keyStore"] as const).some(
    (store) => settings.tls && files[store].length > 0 && settings[store] === undefined,
  );
  const complete = settings.bootstrapServers.trim() !== "" && !lacksFile;
  return (
    <FormDialog
      wide
      title={saved ? t("edit", { name }) : t("add")}
      description={t(saved?.locked ? "lockedHint" : "formHint")}
      submitLabel={tCommon("save")}
      action={save}
      ready={complete && CLUSTER_NAME.test(cluster)}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-[1fr_2fr]">
        <TextField
          label={t("name")}
          value={name}
          disabled={saved !== undefined}
          error={cluster && !CLUSTER_NAME.test(cluster) ? t("badName") : undefined}
          onChange={setName}
        />
        <TextField
          label={t("fields.bootstrapServers")}
          placeholder="kafka-1:9092,kafka-2:9092"
          value={settings.bootstrapServers}
          onChange={(bootstrapServers) => set({ bootstrapServers })}
        />
      </div>
      <PasteField action={t("paste")} label="client.properties" onText={fill} />
      <SettingsFields settings={settings} files={files} saved={saved} onChange={set} />
      <div className="border-t pt-4">
        <Button icon={PlugZap} disabled={!complete} busy={test.isPending} onClick={() => test.mutate()}>
          {t("testConnection")}
        </Button>
      </div>
      <ErrorNotice error={test.error} />
      {test.data && <TestOutcome result={test.data} />}
    </FormDialog>
  );
}
