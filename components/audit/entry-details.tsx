import { ChevronDown } from "lucide-react";
import { useTranslations } from "next-intl";
import { Popover } from "radix-ui";
import { Button } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import type { AuditEntry } from "@/lib/contract/audit";

function Json({ title, value }: { title: string; value: unknown }) {
  return (
    <section aria-label={title} className="min-w-0 flex-1 basis-56">
      <h3 className="mb-1 font-medium text-muted text-xs">{title}</h3>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-subtle p-2.5 font-mono text-xs leading-5">
        {JSON.stringify(value, null, 2)}
      </pre>
    </section>
  );
}

function Details({ entry }: { entry: AuditEntry }) {
  const t = useTranslations("audit");
  const { time, actor, address, action, cluster, name, outcome } = entry;
  const { before, after, ...rest } = entry.details;
  const facts = { who: actor, address, action, cluster, target: name, outcome };
  return (
    <>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 *:odd:text-muted *:even:wrap-anywhere">
        <dt>{t("time")}</dt>
        <dd>
          <Time value={time} style="full" />
        </dd>
        {(Object.keys(facts) as (keyof typeof facts)[]).flatMap((key) =>
          facts[key] ? [<dt key={key}>{t(key)}</dt>, <dd key={`${key} value`}>{facts[key]}</dd>] : [],
        )}
      </dl>
      {(before ?? after) !== undefined && (
        <div className="flex flex-wrap gap-3">
          {before !== undefined && <Json title={t("before")} value={before} />}
          {after !== undefined && <Json title={t("after")} value={after} />}
        </div>
      )}
      {Object.keys(rest).length > 0 && <Json title={t("details")} value={rest} />}
    </>
  );
}

export function EntryDetails({ entry }: { entry: AuditEntry }) {
  const label = useTranslations("audit")("open", { action: entry.action });
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="ghost" icon={ChevronDown} label={label} className="-mr-2" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align="end"
          collisionPadding={12}
          className="z-30 max-h-(--radix-popover-content-available-height) w-[min(42rem,calc(100vw-1.5rem))] space-y-3 overflow-y-auto rounded-xl border bg-surface p-4 shadow-overlay outline-none"
        >
          <Details entry={entry} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
