import { useTranslations } from "next-intl";
import { useDenial } from "@/components/account/use-access";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/field";
import type { Formats } from "@/lib/contract/messages";
import { FORMATS } from "@/lib/contract/messages-formats";
import type { ChosenFormats, TopicPlace } from "./reads";

interface FormatFieldsProps {
  place: TopicPlace;
  chosen: ChosenFormats;
  remembered: Formats | undefined;
  onChange: (change: Partial<ChosenFormats>) => void;
}

export function FormatFields({ place, chosen, remembered, onChange }: FormatFieldsProps) {
  const t = useTranslations("messages");
  const denial = useDenial({ ...place, role: "operator", content: true });
  const formats = {
    keyFormat: chosen.keyFormat ?? remembered?.keyFormat ?? "auto",
    valueFormat: chosen.valueFormat ?? remembered?.valueFormat ?? "auto",
  };
  const parts = ["keyFormat", "valueFormat"] as const;
  const remember = useAction((api) => api.messages.rememberFormats({ ...place, ...formats }), {
    success: t("remembered"),
    toastErrors: true,
  });
  return (
    <>
      {parts.map((part) => (
        <SelectField
          key={part}
          label={t(part)}
          className="w-28"
          value={formats[part]}
          options={FORMATS.map((value) => ({ value, label: t(`formats.${value}`) }))}
          onChange={(format) => onChange({ [part]: format })}
        />
      ))}
      {remembered && parts.some((part) => formats[part] !== remembered[part]) && (
        <Button disabledReason={denial} busy={remember.isPending} onClick={() => remember.mutate()}>
          {t("remember")}
        </Button>
      )}
    </>
  );
}
