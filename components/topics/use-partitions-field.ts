import { useTranslations } from "next-intl";
import { useTextField } from "@/components/ui/use-text-field";
import { parsePartitions } from "@/lib/contract/topics-positions";

export function usePartitionsField() {
  const t = useTranslations("offsets.partitions");
  return useTextField(parsePartitions, { label: t("label"), hint: t("hint"), placeholder: t("all") });
}
