import { useTranslations } from "next-intl";
import { TextField } from "@/components/ui/field";

interface PatternFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function PatternField(props: PatternFieldProps) {
  const t = useTranslations("alertRules");
  return <TextField required hint={t("patternHint")} className="font-mono text-xs" {...props} />;
}

export function Pattern({ text }: { text: string }) {
  const t = useTranslations("alertRules");
  if (text === "*") return <span className="text-faint">{t("all")}</span>;
  return (
    <span title={text} className="block max-w-56 truncate font-mono text-xs">
      {text}
    </span>
  );
}
