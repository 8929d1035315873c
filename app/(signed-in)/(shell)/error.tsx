"use client";

import { Bug } from "lucide-react";
import { useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function Crashed({ retry }: { retry: () => void }) {
  const t = useTranslations("common");
  return (
    <EmptyState icon={Bug} title={t("crashed")} action={<Button onClick={retry}>{t("retry")}</Button>}>
      {t("crashedHint")}
    </EmptyState>
  );
}
