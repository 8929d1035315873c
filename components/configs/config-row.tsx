import clsx from "clsx";
import { RotateCcw, Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useId } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { configChoices, formatConfig } from "@/lib/contract/format-config";
import { useConfigGloss, useConfigProblem } from "./config-value";
import type { Draft, DraftedEntry } from "./draft";
import { SourceLabel } from "./source-label";

interface ConfigRowProps {
  drafted: DraftedEntry;
  help: string;
  locked: boolean;
  /** It is an override that this form can remove. */
  removable: boolean;
  onEdit: (edit: Draft[string]) => void;
}

export function ConfigRow({ drafted, help, locked, removable, onEdit }: ConfigRowProps) {
  const t = useTranslations("configs");
  const id = useId();
  const { entry, text, parsed, change } = drafted;
  const { name, source } = entry;
  const problem = useConfigProblem()(name, parsed);
  const glossOf = useConfigGloss();
  const gloss = "value" in parsed ? glossOf(name, parsed.value) : undefined;
  const choices = configChoices(name);
  const edited = change !== "none";
  const control = {
    id,
    value: text,
    title: text,
    disabled: locked || entry.readOnly,
    "aria-describedby": `${id}-note ${id}-help`,
    "aria-invalid": Boolean(problem),
    className: "scroll-mb-24 font-mono text-xs",
  };
  const fallback = formatConfig(name, entry.fallback ?? "");

  return (
    <li
      className={clsx(
        "grid gap-x-6 gap-y-2 border-t px-4 py-3 lg:grid-cols-[1fr_24rem]",
        edited && "bg-accent/5",
      )}
    >
      <div className="min-w-0">
        <label htmlFor={id} className="wrap-anywhere font-medium font-mono">
          {name}
        </label>
        <p id={`${id}-help`} className="mt-0.5 text-muted text-xs leading-4.5">
          {help}
        </p>
      </div>
      <div className="grid grid-cols-[minmax(0,1fr)_6.5rem_2rem] content-start items-center gap-x-2">
        {choices ? (
          <Select
            {...control}
            options={[...new Set([...choices, text])].map((value) => ({ value, label: value }))}
            onChange={onEdit}
          />
        ) : (
          <Input
            {...control}
            placeholder={t(entry.sensitive ? "hidden" : "empty")}
            onChange={(event) => onEdit(event.target.value)}
          />
        )}
        <span className="pl-1">
          {edited ? (
            <Badge tone="info">{t(change === "remove" ? "toDefault" : "edited")}</Badge>
          ) : (
            <SourceLabel source={source} />
          )}
        </span>
        {edited || (removable && !control.disabled) ? (
          <Button
            variant="ghost"
            icon={edited ? Undo2 : RotateCcw}
            label={t(edited ? "undoKey" : "resetKey", { name })}
            title={edited ? t("undo") : t("backToDefault", { value: fallback || t("empty") })}
            onClick={() => onEdit(edited ? undefined : null)}
          />
        ) : (
          <span />
        )}
        <p
          id={`${id}-note`}
          className={clsx("col-span-3 text-xs not-empty:mt-1", problem ? "text-critical" : "text-faint")}
        >
          {problem ?? gloss}
        </p>
      </div>
    </li>
  );
}
