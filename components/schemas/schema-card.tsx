import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { parseAsInteger, parseAsStringLiteral, useQueryStates } from "nuqs";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Select } from "@/components/ui/field";
import { Segmented } from "@/components/ui/segmented";
import type { SubjectDetail } from "@/lib/contract/schemas";
import { subjectParams, subjectRead } from "./reads";

const SchemaDiff = dynamic(() => import("./schema-diff"), { ssr: false });

const VIEWS = ["schema", "changes", "example"] as const;
const PARAMS = {
  ...subjectParams,
  view: parseAsStringLiteral(VIEWS).withDefault("schema"),
  against: parseAsInteger,
};

function Changes({ subject, against }: { subject: SubjectDetail; against: number }) {
  const query = useLive(subjectRead(useClusterName(), subject.name, against), false);
  return (
    <Loaded query={query}>
      {(other) => {
        const [before, after] = other.version < subject.version ? [other, subject] : [subject, other];
        return <SchemaDiff before={before.schema} after={after.schema} />;
      }}
    </Loaded>
  );
}

/** One version's text, an example of it, or how it differs from another. */
export function SchemaCard({ subject }: { subject: SubjectDetail }) {
  const t = useTranslations("schemas");
  const [state, setState] = useQueryStates(PARAMS);
  const { version, versions, schema, example } = subject;
  const others = versions.filter((one) => one !== version);
  const against =
    others.find((one) => one === state.against) ?? others.findLast((one) => one < version) ?? others[0];
  const views = VIEWS.filter((one) => ({ schema, changes: against, example })[one]);
  const view = views.includes(state.view) ? state.view : "schema";
  const optionsOf = (numbers: number[]) =>
    numbers.toReversed().map((one) => ({
      value: `${one}`,
      label: t(one === versions.at(-1) ? "latest" : "versionNumber", { version: one }),
    }));

  return (
    <Card>
      <div className="flex flex-wrap items-center gap-2 px-4 py-2.5">
        <Select
          aria-label={t("version")}
          value={`${version}`}
          options={optionsOf(versions)}
          onChange={(next) => setState({ version: Number(next), against: null })}
        />
        <Segmented
          label={t("view")}
          value={view}
          options={views.map((value) => ({ value, label: t(value) }))}
          onChange={(next) => setState({ view: next })}
        />
        {view === "changes" && (
          <span className="ml-auto flex items-center gap-2 text-muted">
            {t("compareWith")}
            <Select
              aria-label={t("compareWith")}
              value={`${against}`}
              options={optionsOf(others)}
              onChange={(next) => setState({ against: Number(next) })}
            />
          </span>
        )}
      </div>
      <div className="px-4 pb-4">
        {view === "changes" && against ? (
          <Changes subject={subject} against={against} />
        ) : (
          <CodeBlock code={(view === "example" && example) || schema} />
        )}
      </div>
    </Card>
  );
}
