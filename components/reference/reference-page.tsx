"use client";

import { ChevronRight } from "lucide-react";
import { useMessages, useTranslations } from "next-intl";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { read } from "@/components/data/read";
import { useLive } from "@/components/data/use-live";
import { SettingsPage } from "@/components/shell/settings-page";
import { matchesSearch, SearchBox } from "@/components/table/search-box";
import { Badge } from "@/components/ui/badge";
import { Card, CardNote } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { API_PREFIX, MCP_PATH } from "@/lib/contract/paths";
import { kebabCase } from "@/lib/contract/words";
import { type Call, callsIn } from "./calls";
import { schemaText } from "./schema-text";

const documentRead = read("reference", "openapi", {});

export function ReferencePage() {
  const query = useLive(documentRead, false);
  // The English summaries are the document's own.
  const { operations }: { operations?: Record<string, Record<string, string>> } = Object(useMessages());
  const translated = (call: Call) => {
    const [subject = "", verb = ""] = call.id.split(".");
    return { ...call, summary: operations?.[subject]?.[verb] ?? call.summary };
  };
  return (
    <SettingsPage>
      <Loaded query={query}>{(document) => <Reference calls={callsIn(document).map(translated)} />}</Loaded>
    </SettingsPage>
  );
}

function Reference({ calls }: { calls: Call[] }) {
  const t = useTranslations("reference");
  const [search, setSearch] = useQueryState("search", { defaultValue: "" });
  const shown = calls.filter(({ id, path, summary }) => matchesSearch(search, id, path, summary));
  const subjects = [...new Set(shown.map(({ subject }) => subject))];
  const { origin } = location;
  const ways = {
    rest: `curl -H "Authorization: Bearer $OSPREY_TOKEN" \\\n${origin}${API_PREFIX}/clusters`,
    cli: `OSPREY_URL=${origin} osprey lag`,
    mcp: `${origin}${MCP_PATH}`,
  };
  return (
    <>
      <div className="grid gap-4 lg:grid-cols-[4fr_3fr_3fr]">
        {(["rest", "cli", "mcp"] as const).map((way) => (
          <Card key={way} title={t(`${way}.title`)}>
            <div className="space-y-3 px-4 pb-4">
              <p className="text-muted">{t(`${way}.text`)}</p>
              <CodeBlock code={ways[way]} />
            </div>
          </Card>
        ))}
      </div>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <SearchBox label={t("search")} value={search} onChange={setSearch} />
        <a className="link text-muted" href={`${API_PREFIX}/openapi.json`} download>
          {t("download")}
        </a>
      </div>
      {subjects.map((subject) => (
        <Card key={subject} title={kebabCase(subject)}>
          {shown.map((call) => call.subject === subject && <CallRow key={call.id} call={call} />)}
        </Card>
      ))}
      {shown.length === 0 && <CardNote>{t("noMatch")}</CardNote>}
    </>
  );
}

function CallRow({ call }: { call: Call }) {
  const t = useTranslations("reference");
  const [open, setOpen] = useState(false);
  return (
    <details className="group border-t" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex cursor-pointer list-none items-start gap-2 px-4 py-2 hover:bg-subtle">
        <ChevronRight className="mt-0.5 shrink-0 text-faint group-open:rotate-90" />
        <span className="min-w-0 flex-1">
          <code className="wrap-anywhere block font-mono text-xs leading-5">
            <b className="font-semibold">{call.method}</b> {call.path}
          </code>
          <span className="text-muted">{call.summary}</span>
        </span>
        <span className="flex flex-col items-end gap-1 sm:flex-row">
          {call.readsMessages && <Badge>{t("readsMessages")}</Badge>}
          <Badge>{t("role", { role: call.role })}</Badge>
        </span>
      </summary>
      {open && (
        <div className="grid gap-4 px-4 pb-4 lg:grid-cols-2">
          {(["query", "body", "answer"] as const).map(
            (part) =>
              call[part] && (
                <div key={part} className="min-w-0 space-y-1">
                  <h3 className="font-medium text-muted text-xs">{t(part)}</h3>
                  <CodeBlock code={schemaText(call[part])} />
                </div>
              ),
          )}
        </div>
      )}
    </details>
  );
}
