import { useTranslations } from "next-intl";
import { CodeBlock } from "@/components/ui/code-block";
import { Notice } from "@/components/ui/notice";
import type { ConnectFailure, ConnectorDetail } from "@/lib/contract/connectors";
import { RestartButton } from "./connector-actions";

/** What has failed and why. Tasks that failed for one cause are told together. */
export function Failures({ connector: { name, failure, tasks } }: { connector: ConnectorDetail }) {
  const t = useTranslations("connectors");
  const byCause = new Map<string | null, { failure: ConnectFailure; ids: number[] }>();
  for (const task of tasks) {
    if (!task.failure) continue;
    const cause = task.failure.cause ?? task.failure.exception;
    byCause.set(cause, { failure: task.failure, ids: [...(byCause.get(cause)?.ids ?? []), task.id] });
  }
  const notices = [
    ...(failure ? [{ failure, title: t("connectorFailed") }] : []),
    ...Array.from(byCause.values(), ({ failure, ids }) => ({
      failure,
      title: t("taskFailed", { count: ids.length, ids: ids.join(", ") }),
    })),
  ];
  const restart = (
    <RestartButton what={{ connector: name, onlyFailed: true }} className="self-start">
      {t("restartFailed")}
    </RestartButton>
  );
  return notices.map(({ title, failure: { cause, exception, trace } }, index) => (
    <Notice key={title} tone="critical" title={title} action={index === 0 && restart}>
      {cause ?? `${exception ?? ""} ${t("traceWithheld")}`}
      {trace && (
        <details className="mt-1 space-y-2">
          <summary className="w-fit cursor-pointer">{t("trace")}</summary>
          <CodeBlock code={trace} />
        </details>
      )}
    </Notice>
  ));
}
