import { Plus, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { type Header, header } from "@/lib/contract/transfers-fields";

interface HeadersFieldProps {
  headers: Header[];
  onChange: (headers: Header[]) => void;
}

/** A list, since a name may come more than once. */
export function HeadersField({ headers, onChange }: HeadersFieldProps) {
  const t = useTranslations("transfers");
  const formats = header.shape.format
    .unwrap()
    .options.map((value) => ({ value, label: t(`formats.${value}`) }));
  const rows = headers.map((row, index) => {
    const change = (changes: Partial<Header>) => onChange(headers.with(index, { ...row, ...changes }));
    const number = String(index + 1);
    return (
      <div key={number} className="grid grid-cols-[1fr_auto] gap-2 sm:grid-cols-[2fr_3fr_8rem_auto]">
        <Input
          aria-label={t("produce.headerName", { number })}
          placeholder={t("produce.name")}
          className="max-sm:col-span-2"
          value={row.key}
          onChange={(event) => change({ key: event.target.value })}
        />
        <Input
          aria-label={t("produce.headerValue", { number })}
          placeholder={row.value === null ? t("produce.noValue") : t("produce.value.label")}
          className="max-sm:col-span-2"
          value={row.value ?? ""}
          onChange={(event) => change({ value: event.target.value })}
        />
        <Select
          aria-label={t("produce.headerFormat", { number })}
          value={row.format}
          options={formats}
          onChange={(format) => change({ format })}
        />
        <Button
          variant="ghost"
          icon={X}
          label={t("produce.removeHeader", { number })}
          onClick={() => onChange(headers.toSpliced(index, 1))}
        />
      </div>
    );
  });
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 font-medium">{t("produce.headers")}</legend>
      {rows}
      <Button
        icon={Plus}
        className="w-fit"
        onClick={() => onChange([...headers, { key: "", value: "", format: "text" }])}
      >
        {t("produce.addHeader")}
      </Button>
    </fieldset>
  );
}
