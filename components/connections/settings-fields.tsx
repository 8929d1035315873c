import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import {
  type ClusterSettings,
  changesDestination,
  isSecret,
  LOGIN_FIELDS,
  MECHANISMS,
  SERVICES,
  type Secret,
  type TextSetting,
} from "@/lib/contract/cluster-settings";
import type { Connection } from "@/lib/contract/connections";
import type { Imported, Store } from "@/lib/contract/import-client";
import { StoreField } from "./store-field";

interface SettingsFieldsProps extends Imported {
  saved: Connection | undefined;
  onChange: (change: Partial<ClusterSettings>) => void;
}

/** Everything about a cluster but its name and its addresses. */
export function SettingsFields({ settings, files, saved, onChange }: SettingsFieldsProps) {
  const t = useTranslations("connections");
  const { tls = false, verifyHostName = true, mechanism = "NONE", readOnly = false } = settings;
  const moved = (name: Secret) => saved !== undefined && changesDestination(name, saved.settings, settings);
  const isStored = (name: Secret) => saved?.secrets.includes(name) ?? false;
  const hasStore = (store: Store) => Boolean(settings[store] ?? isStored(store)) || files[store].length > 0;

  function text(name: TextSetting, { optional = true, hint = "" } = {}) {
    const kept = isSecret(name) && isStored(name) && settings[name] === undefined;
    const stale = kept && moved(name) && name !== "trustStorePassword";
    return (
      <TextField
        key={name}
        label={t(`fields.${name}`)}
        type={isSecret(name) ? "password" : "text"}
        autoComplete={isSecret(name) ? "new-password" : "off"}
        placeholder={kept ? t("stored") : optional ? t("optional") : undefined}
        hint={hint || undefined}
        error={stale ? t("enterAgain") : undefined}
        value={settings[name] ?? ""}
        onChange={(value) => onChange({ [name]: value })}
      />
    );
  }

  const store = (name: Store) => (
    <div className="sm:col-start-1">
      <StoreField
        store={name}
        value={settings[name]}
        isStored={isStored(name)}
        moved={name === "keyStore" && moved(name)}
        wanted={files[name]}
        // The passwords of the old store do not open the new one.
        onChange={(value) => onChange({ ...(isStored(name) && passwordsOf(name, settings)), [name]: value })}
      />
    </div>
  );

  return (
    <>
      <Section>
        <Checkbox label={t("fields.tls")} checked={tls} onChange={(on) => onChange({ tls: on })} />
        {tls && (
          <>
            <Checkbox
              label={t("fields.verifyHostName")}
              checked={verifyHostName}
              onChange={(on) => onChange({ verifyHostName: on })}
            />
            {store("trustStore")}
            {hasStore("trustStore") && text("trustStorePassword")}
            {store("keyStore")}
            {hasStore("keyStore") && (
              <div className="grid grid-cols-2 gap-4">
                {text("keyStorePassword")}
                {text("keyPassword")}
              </div>
            )}
          </>
        )}
      </Section>
      <Section>
        <div className="sm:col-span-2">
          <SelectField
            label={t("fields.mechanism")}
            hint={mechanism === "PLAIN" && !tls ? t("inTheClear") : t(`mechanismHints.${mechanism}`)}
            value={mechanism}
            options={MECHANISMS.map((value) => ({ value, label: t(`mechanisms.${value}`) }))}
            onChange={(next) => onChange({ mechanism: next })}
          />
        </div>
        {LOGIN_FIELDS[mechanism].needed.map((name) => text(name, { optional: false }))}
        {LOGIN_FIELDS[mechanism].optional.map((name) => text(name))}
      </Section>
      <Section>
        {SERVICES.map((name) => (
          <div key={name} className="flex flex-col gap-4">
            {text(`${name}Url`, { hint: t(`hints.${name}Url`) })}
            {settings[`${name}Url`] && text(`${name}Username`)}
            {settings[`${name}Url`] && text(`${name}Password`, { hint: t("hints.servicePassword") })}
          </div>
        ))}
      </Section>
      <Section>
        {text("metricsUrl", { hint: t("hints.metricsUrl", { example: "http://{host}:7071/metrics" }) })}
        {text("zookeeper", { hint: t("hints.zookeeper") })}
        <Checkbox
          label={t("fields.readOnly")}
          checked={readOnly}
          onChange={(on) => onChange({ readOnly: on })}
        />
      </Section>
    </>
  );
}

function passwordsOf(store: Store, settings: ClusterSettings) {
  const { trustStorePassword = "", keyStorePassword = "", keyPassword = "" } = settings;
  return store === "trustStore" ? { trustStorePassword } : { keyStorePassword, keyPassword };
}

function Section({ children }: { children: ReactNode }) {
  return <div className="grid gap-4 border-t pt-4 sm:grid-cols-2 *:min-w-0">{children}</div>;
}
