import { useTranslations } from "next-intl";
import { useState } from "react";
import { SelectField } from "@/components/ui/field";
import type { Partitioning } from "@/lib/contract/transfers-fields";

export function usePartitioning() {
  const t = useTranslations("transfers.partitioning");
  const [value, setValue] = useState<Partitioning>("key");
  const options = (["key", "same"] as const).map((choice) => ({ value: choice, label: t(choice) }));
  const field = <SelectField label={t("label")} value={value} options={options} onChange={setValue} />;
  return [value, field] as const;
}
