import { useTranslations } from "next-intl";
import { parsePartitions } from "@/lib/contract/topics-positions";
import { useTextField } from "./use-text-field";

export function usePartitionsField() {
  const t = useTranslations("offsets.partitions");
  return useTextField(parsePartitions, { label: t("label"), hint: t("hint"), placeholder: t("all") });
}
