import { ChevronDown, Download, FileText } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useAction } from "@/components/data/use-action";
import { saveFile } from "@/components/messages/save-file";
import { useClusterName } from "@/components/shell/workspace";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardNote } from "@/components/ui/card";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { Skeleton } from "@/components/ui/skeleton";
import { useFormats } from "@/components/ui/use-formats";
import type { SqlResult } from "@/lib/contract/sql";
import { ResultTable } from "./result-table";

const ResultChart = dynamic(() => import("./result-chart"), {
  ssr: false,
  loading: () => <Skeleton className="m-4 h-80" />,
});

const VIEWS = ["table", "chart"] as const;
const GAPS = ["undecoded", "unsettled", "expired"] as const;
const FORMATS = ["csv", "jsonl"] as const;

/** Runs the query again, without the limit on rows. */
function ExportMenu({ sql }: { sql: string }) {
  const t = useTranslations("sql");
  const cluster = useClusterName();
  const download = useAction(
    async (api, format: (typeof FORMATS)[number]) =>
      saveFile((await api.sql.export({ cluster, sql, format })) as File),
    { toastErrors: true },
  );
  const trigger = (
    <Button icon={Download} busy={download.isPending}>
      {t("export")}
      <ChevronDown className="-mr-1 text-faint" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {FORMATS.map((format) => (
        <MenuItem key={format} icon={FileText} onSelect={() => download.mutate(format)}>
          {t(`formats.${format}`)}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function Result({ sql, result }: { sql: string; result: SqlResult }) {
  const t = useTranslations("sql");
  const formats = useFormats();
  const [view, setView] = useQueryState("view", parseAsStringLiteral(VIEWS).withDefault("table"));
  const { columns, rows, reads } = result;
  const Body = view === "chart" ? ResultChart : ResultTable;
  const options = VIEWS.map((value) => ({ value, label: t(value) }));
  return (
    <>
      {result.partial && <Notice tone="warning">{t("cut", { rows: rows.length })}</Notice>}
      {reads.flatMap((read) =>
        GAPS.filter((gap) => read[gap] > 0).map((gap) => (
          <Notice key={`${gap} ${read.topic}`} tone="warning">
            {t(gap, { topic: read.topic, count: read[gap] })}
          </Notice>
        )),
      )}
      <Card
        title={t("result")}
        hint={t("summary", { rows: rows.length, time: formats.seconds(result.elapsedSeconds) })}
        actions={
          <>
            <Segmented label={t("view")} value={view} options={options} onChange={setView} />
            <ExportMenu sql={sql} />
          </>
        }
      >
        {rows.length === 0 ? <CardNote>{t("noRows")}</CardNote> : <Body columns={columns} rows={rows} />}
        {reads.length > 0 && (
          <ul className="flex flex-wrap gap-x-5 gap-y-1 border-t px-4 py-2 text-faint text-xs">
            {reads.map(({ topic, scanned, narrowed, masked }) => (
              <li key={topic} className="wrap-anywhere flex items-center gap-1.5">
                {t("read", { topic, scanned })}
                {narrowed && <Badge title={t("narrowedHint")}>{t("narrowed")}</Badge>}
                {masked && <Badge title={t("maskedHint")}>{t("masked")}</Badge>}
              </li>
            ))}
          </ul>
        )}
      </Card>
    </>
  );
}
