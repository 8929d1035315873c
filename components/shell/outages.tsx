import clsx from "clsx";
import { useParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { useWorkspace } from "./workspace";

/** The cluster whose figures the page shows. Pages about all clusters have none. */
function useShownCluster() {
  const { cluster } = useWorkspace();
  return useParams().cluster ? cluster : undefined;
}

/** Says whether the page is live, and how old its sample is. */
export function Freshness() {
  const t = useTranslations("shell");
  const { ospreyAnswers } = useWorkspace();
  const cluster = useShownCluster();
  if (!cluster?.sampledAt) return null;
  const live = ospreyAnswers && cluster.state === "up";
  return (
    <span className="mr-1 flex items-center gap-1.5 text-faint text-xs">
      {cluster.readOnly && <Badge>{t("readOnly")}</Badge>}
      <span className={clsx("size-1.5 rounded-full", live ? "bg-good" : "bg-warning")} />
      <span className={clsx("font-medium", live ? "text-muted" : "text-warning")}>
        {t(live ? "live" : "stale")}
      </span>
      <span className={clsx(live && "max-sm:hidden")}>
        <Time value={cluster.sampledAt} style={live ? "second" : "daySecond"} />
      </span>
    </span>
  );
}

export function OutageNotices() {
  const t = useTranslations("shell");
  const { session, ospreyAnswers } = useWorkspace();
  const cluster = useShownCluster();
  if (!ospreyAnswers) {
    return (
      <Notice tone="critical" title={t("ospreyDown")}>
        {t("ospreyDownHint")}
      </Notice>
    );
  }
  const problem = cluster?.problem;
  return (
    <>
      {problem && (
        <Notice
          tone="critical"
          title={t.rich("clusterDown", { cluster: cluster.name, time: () => <Time value={problem.since} /> })}
        >
          {t(`problems.${problem.code}`, problem)} {cluster.sampledAt !== null && t("lastFigures")}
        </Notice>
      )}
      {!session.databaseAvailable && (
        <Notice tone="warning" title={t("databaseDown")}>
          {t("databaseDownHint")}
        </Notice>
      )}
    </>
  );
}
