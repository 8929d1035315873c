"use client";

import { useTranslations } from "next-intl";

/** React moves this into the document's head. */
export function PageTitle({ title }: { title?: string }) {
  const t = useTranslations("shell");
  return <title>{title === undefined ? t("product") : t("pageTitle", { title })}</title>;
}
