"use client";

import { Lock, SearchX, Unplug } from "lucide-react";
import { useTranslations } from "next-intl";
import { buttonStyle } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { describeError, ERRORS } from "@/lib/contract/errors";

export type Refusal = ReturnType<typeof describeError>;

function useRefusalText(): (refusal: Refusal) => string {
  const t = useTranslations("errors");
  return ({ code, parameters }) => t(code, parameters);
}

export function useErrorText(): (error: unknown) => string {
  const text = useRefusalText();
  return (error) => text(describeError(error));
}

export function ErrorNotice({ error }: { error: unknown }) {
  const text = useErrorText();
  return error ? <Notice tone="critical">{text(error)}</Notice> : null;
}

/** Stands in for content that could not be read. */
export function ErrorState(refusal: Refusal) {
  const t = useTranslations("common");
  const title = useRefusalText()(refusal);
  const [status] = ERRORS[refusal.code];
  if (status === 403) {
    return (
      <EmptyState icon={Lock} title={t("notAllowed")}>
        {title}
      </EmptyState>
    );
  }
  if (status !== 404) {
    return (
      <EmptyState icon={Unplug} title={t("keepsTrying")}>
        {title}
      </EmptyState>
    );
  }
  return <Missing title={title} />;
}

export function Missing({ title }: { title?: string }) {
  const t = useTranslations("common");
  return (
    <EmptyState
      icon={SearchX}
      title={title ?? t("noSuchPage")}
      action={
        <Link href="/" className={buttonStyle()}>
          {t("toOverview")}
        </Link>
      }
    >
      {t("missingHint")}
    </EmptyState>
  );
}
