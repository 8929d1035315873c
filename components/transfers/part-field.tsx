import { useTranslations } from "next-intl";
import { useState } from "react";
import { read } from "@/components/data/read";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";
import { Select, TextAreaField } from "@/components/ui/field";
import type { DraftPart } from "@/lib/contract/transfers";
import { type Encoding, encoding, type SchemaChoice } from "@/lib/contract/transfers-fields";

type Name = "key" | "value";

/** A key or a value as it is being written. */
export interface Part {
  format: Encoding | "null";
  text: string;
  schema: SchemaChoice;
}

interface PartOptions {
  name: Name;
  topic: string;
  subjects: string[];
  /** Of the message that this is a copy of. */
  original?: DraftPart | null | undefined;
}

function startOf({ name, topic, subjects, original }: PartOptions): Part {
  if (original) return { format: original.format, text: original.text, schema: original.schema ?? {} };
  const subject = `${topic}-${name}`;
  if (original === undefined && subjects.includes(subject))
    return { format: "schema", text: "", schema: { subject } };
  return { format: original === null ? "null" : "text", text: "", schema: { subject: subjects[0] } };
}

/** The field's state, and what to send for it. */
export function usePart(options: PartOptions) {
  const { name, original } = options;
  const [start] = useState(() => startOf(options));
  const [part, setPart] = useState(start);
  const isUntouched = JSON.stringify(part) === JSON.stringify(start);
  // An empty key would send every such message to one partition, where leaving the field empty means no key.
  const isNull = part.format === "null" || (name === "key" && part.text === "");

  function toSend() {
    // Decoding and encoding again need not give the same bytes.
    if (original && isUntouched)
      return { text: original.base64, format: "base64" as const, schema: undefined };
    if (isNull || part.format === "null") return { text: null, format: undefined, schema: undefined };
    return {
      text: part.text,
      format: part.format,
      schema: part.format === "schema" ? part.schema : undefined,
    };
  }
  return { toSend, field: { ...options, part, onChange: setPart } };
}

type PartFieldProps = PartOptions & { part: Part; onChange: (part: Part) => void };

export function PartField(props: PartFieldProps) {
  const { name, subjects, part, onChange } = props;
  const t = useTranslations("transfers");
  const hasSchemas = subjects.length > 0 || part.schema.id !== undefined;
  const formats = encoding.options.filter((format) => format !== "schema" || hasSchemas);
  const options = [
    ...formats.map((value) => ({ value, label: t(`formats.${value}`) })),
    { value: "null" as const, label: t(`produce.${name}.none`) },
  ];
  return (
    <div className="relative mt-2 flex flex-col gap-2">
      <Select
        aria-label={t(`produce.${name}.format`)}
        className="absolute! -top-2 right-0 w-44 *:text-xs"
        value={part.format}
        options={options}
        onChange={(format) => onChange({ ...part, format })}
      />
      {part.format === "null" ? (
        <div>
          <p className="mb-2.5 font-medium">{t(`produce.${name}.label`)}</p>
          <p className="rounded-md border bg-subtle px-2.5 py-1.5 text-muted">
            {t(`produce.${name}.noneHint`)}
          </p>
        </div>
      ) : (
        <TextAreaField
          label={<span className="mb-1 block">{t(`produce.${name}.label`)}</span>}
          rows={name === "key" ? 1 : 9}
          placeholder={name === "key" ? t("produce.key.none") : undefined}
          value={part.text}
          onChange={(text) => onChange({ ...part, text })}
        />
      )}
      {part.format === "schema" && <SchemaChoiceField {...props} />}
    </div>
  );
}

function SchemaChoiceField({ name, subjects, original, part, onChange }: PartFieldProps) {
  const t = useTranslations("transfers.produce");
  const id = original?.schema?.id;
  const options = [
    ...(id === undefined ? [] : [{ value: "", label: t("sameSchema", { id: String(id) }) }]),
    ...subjects.map((value) => ({ value, label: value })),
  ];
  const { subject } = part.schema;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Select
        aria-label={t(`${name}.subject`)}
        className="min-w-40 flex-1"
        value={subject ?? ""}
        options={options}
        onChange={(next) =>
          onChange({ ...part, schema: next ? { subject: next } : (original?.schema ?? {}) })
        }
      />
      {subject !== undefined && (
        <SubjectDetails key={subject} subject={subject} part={part} onChange={onChange} />
      )}
    </div>
  );
}

function SubjectDetails({
  subject,
  part,
  onChange,
}: Pick<PartFieldProps, "part" | "onChange"> & { subject: string }) {
  const t = useTranslations("transfers.produce");
  const cluster = useClusterName();
  const { data } = useLive(read("schemas", "get", { cluster, subject }), false);
  const { version, message } = part.schema;
  const example = useAction((api) => api.schemas.get({ cluster, subject, version, message }), {
    toastErrors: true,
    onDone: ({ example }) => onChange({ ...part, text: example ?? "" }),
  });
  if (!data) return null;
  const choose = (choice: SchemaChoice) => onChange({ ...part, schema: { ...part.schema, ...choice } });
  return (
    <>
      <Select
        aria-label={t("version")}
        value={String(version ?? "")}
        options={[
          { value: "", label: t("latest") },
          ...data.versions.map((number) => ({
            value: String(number),
            label: t("versionNumber", { number: String(number) }),
          })),
        ]}
        onChange={(next) => choose({ version: Number(next) || undefined })}
      />
      {data.messageNames.length > 1 && (
        <Select
          aria-label={t("protobufMessage")}
          value={message ?? data.messageNames[0] ?? ""}
          options={data.messageNames.map((value) => ({ value, label: value }))}
          onChange={(next) => choose({ message: next })}
        />
      )}
      <Button busy={example.isPending} onClick={() => example.mutate()}>
        {t("example")}
      </Button>
    </>
  );
}
