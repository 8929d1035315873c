import clsx from "clsx";
import { structuredPatch } from "diff";
import { useTranslations } from "next-intl";
import { Fragment, useMemo } from "react";
import { TONE_FILL, TONE_TEXT } from "@/components/ui/tone";

const OPTIONS = { context: 8, timeout: 1000, stripTrailingCr: true };

function Line({ text }: { text: string }) {
  const tone = text.startsWith("+") ? "good" : text.startsWith("-") ? "critical" : undefined;
  const Tag = tone === "good" ? "ins" : tone ? "del" : "span";
  return (
    <Tag
      className={clsx(
        "wrap-anywhere block whitespace-pre-wrap px-3 no-underline",
        tone && [TONE_FILL[tone], TONE_TEXT[tone]],
      )}
    >
      {text[0]} {text.slice(1)}
    </Tag>
  );
}

export default function SchemaDiff({ before, after }: { before: string; after: string }) {
  const t = useTranslations("schemas");
  const hunks = useMemo(
    () => structuredPatch("", "", `${before.trimEnd()}\n`, `${after.trimEnd()}\n`, "", "", OPTIONS)?.hunks,
    [before, after],
  );
  if (!hunks?.length) return <p className="text-muted">{t(hunks ? "noChanges" : "tooDifferent")}</p>;
  return (
    <div className="overflow-hidden rounded-md border bg-subtle py-3 font-mono text-xs leading-5">
      {hunks.map(({ oldStart, lines }, index) => {
        const last = hunks[index - 1];
        const count = oldStart - (last ? last.oldStart + last.oldLines : 1);
        return (
          <Fragment key={oldStart}>
            {count > 0 && <p className="px-3 py-1 font-sans text-faint">{t("unchangedLines", { count })}</p>}
            {lines.map((text, line) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and never move
              <Line key={line} text={text} />
            ))}
          </Fragment>
        );
      })}
    </div>
  );
}
