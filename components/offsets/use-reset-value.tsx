import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { useTextField } from "@/components/ui/use-text-field";
import { useTimeField } from "@/components/ui/use-time-field";
import type { ResetTarget } from "@/lib/contract/offsets-targets";
import { parseDuration, parseOffset } from "@/lib/contract/topics-positions";

function useFileField() {
  const t = useTranslations("offsets.values.csv");
  const [value, setValue] = useState<string>();
  const field = (
    <Field label={t("label")} hint={t("hint")}>
      {(control) => (
        <input
          {...control}
          type="file"
          className="text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink"
          onChange={async ({ target }) => setValue(await target.files?.[0]?.text())}
        />
      )}
    </Field>
  );
  return { value, field };
}

/** The field that a kind of reset needs, if any, with its value once that is complete. */
export function useResetValue(to: ResetTarget): { value: string | undefined; field: ReactNode } | undefined {
  const t = useTranslations("offsets.values");
  const wording = (kind: "offset" | "shift-by" | "duration" | "group") => ({
    label: t(`${kind}.label`),
    hint: t(`${kind}.hint`),
  });
  return {
    earliest: undefined,
    latest: undefined,
    current: undefined,
    offset: useTextField(parseOffset, wording("offset")),
    "shift-by": useTextField(parseOffset, wording("shift-by")),
    datetime: useTimeField(),
    duration: useTextField(parseDuration, wording("duration")),
    group: useTextField((text) => text || undefined, wording("group")),
    csv: useFileField(),
  }[to];
}
