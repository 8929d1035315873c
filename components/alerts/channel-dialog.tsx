import { useTranslations } from "next-intl";
import { useState } from "react";
import type { ZodType } from "zod";
import { useAction } from "@/components/data/use-action";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { type Channel, type ChannelSettings, channelSettings } from "@/lib/contract/alert-channels";
import { CHANNEL_TYPES, type ChannelType } from "@/lib/contract/alert-types";

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type FieldName = Exclude<KeysOf<ChannelSettings>, "type">;
type Texts = Partial<Record<FieldName, string>>;

const SECURITIES = ["starttls", "tls", "none"] as const;
const SECRETS: FieldName[] = ["secret", "password", "routingKey"];

/** The contract's schema for a type is its form: the fields, their order, and which may stay empty. */
function fieldsOf(type: ChannelType) {
  const { shape } = channelSettings.options.find((option) => option.shape.type.value === type) ?? {
    shape: {},
  };
  return Object.entries<ZodType>(shape)
    .filter(([name]) => name !== "type")
    .map(([name, schema]) => ({ name: name as FieldName, blank: schema.safeParse(undefined) }));
}

function parseSettings(type: ChannelType, texts: Texts) {
  const filled = Object.fromEntries(Object.entries(texts).filter(([, text]) => text !== ""));
  const port = texts.port ? Number(texts.port) : undefined;
  return channelSettings.safeParse({ ...filled, type, port, to: texts.to?.match(/[^\s,;]+/g) });
}

export default function ChannelDialog({
  channel,
  onClose,
}: {
  channel: Channel | undefined;
  onClose: () => void;
}) {
  const t = useTranslations("alertChannels");
  const tCommon = useTranslations("common");
  const [name, setName] = useState(channel?.name ?? "");
  const [type, setType] = useState(channel?.type ?? "email");
  const [replacing, setReplacing] = useState(!channel);
  const [texts, setTexts] = useState<Texts>({});
  const [typingIn, setTypingIn] = useState<FieldName>();

  const parsed = parseSettings(type, texts);
  const settings = replacing ? parsed.data : undefined;
  const save = useAction(
    async (api) => {
      if (channel) await api.alertChannels.update({ channel: channel.id, name, settings });
      else if (settings) await api.alertChannels.create({ name, settings });
    },
    { success: t("saved"), onDone: onClose },
  );

  function control({ name: field, blank }: ReturnType<typeof fieldsOf>[number]) {
    const label = t(`fields.${field}`);
    const onChange = (text: string) => setTexts({ ...texts, [field]: text });
    if (field === "security") {
      const options = SECURITIES.map((value) => ({ value, label: t(`securities.${value}`) }));
      return (
        <SelectField
          key={field}
          label={label}
          value={texts.security ?? String(blank.data)}
          options={options}
          onChange={onChange}
        />
      );
    }
    const wrong =
      field !== typingIn && texts[field] && parsed.error?.issues.some(({ path }) => path[0] === field);
    const problem =
      field === "url" || field === "port" || field === "from" || field === "to" ? field : "other";
    return (
      <div
        key={field}
        className={["port", "username", "password"].includes(field) ? undefined : "col-span-2"}
      >
        <TextField
          label={label}
          type={SECRETS.includes(field) ? "password" : "text"}
          autoComplete={SECRETS.includes(field) ? "new-password" : "off"}
          placeholder={blank.success ? String(blank.data ?? t("optional")) : undefined}
          value={texts[field] ?? ""}
          error={wrong ? t(`problems.${problem}`) : undefined}
          onChange={onChange}
          onFocus={() => setTypingIn(field)}
          onBlur={() => setTypingIn(undefined)}
        />
      </div>
    );
  }

  return (
    <FormDialog
      title={channel ? t("edit", { name: channel.name }) : t("add")}
      description={t("hint")}
      submitLabel={tCommon("save")}
      action={save}
      ready={name.trim() !== "" && (!replacing || parsed.success)}
      onClose={onClose}
    >
      <TextField label={t("name")} value={name} maxLength={100} onChange={setName} />
      {channel && <Checkbox label={t("replace")} checked={replacing} onChange={setReplacing} />}
      {replacing && (
        <>
          <SelectField
            label={t("type")}
            hint={t(`typeHints.${type}`)}
            value={type}
            options={CHANNEL_TYPES.map((value) => ({ value, label: t(`types.${value}`) }))}
            onChange={(next) => {
              setType(next);
              setTexts({});
            }}
          />
          <div className="grid grid-cols-2 gap-4">{fieldsOf(type).map(control)}</div>
        </>
      )}
    </FormDialog>
  );
}
