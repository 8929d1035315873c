import clsx from "clsx";
import { useTranslations } from "next-intl";

export function Skeleton({ className }: { className: string }) {
  const t = useTranslations("common");
  return (
    <div
      role="progressbar"
      aria-label={t("loading")}
      className={clsx("rounded-lg bg-hover/60 motion-safe:animate-pulse", className)}
    />
  );
}
