import { ArrowRight, CircleStop } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { read } from "@/components/data/read";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Meter } from "@/components/ui/meter";
import { Time } from "@/components/ui/time";
import type { ErrorCode } from "@/lib/contract/errors";
import { pathsOf } from "@/lib/contract/paths";
import type { Replay } from "@/lib/contract/transfers";
import { ReportTable } from "./report-table";

const TONES = { running: "info", done: "good", cancelled: "neutral", failed: "critical" } as const;

/** The replays from and to a topic: the latest and those that run, and the rest on request. */
export function ReplayList({ topic }: { topic: string }) {
  const t = useTranslations("transfers.replay");
  const [showsAll, setShowsAll] = useState(false);
  const all = useLive(read("transfers", "replays", { cluster: useClusterName(), topic })).data?.items ?? [];
  const shown = all.filter(({ state }, index) => showsAll || index === 0 || state === "running");
  if (shown.length === 0) return null;
  const older = shown.length < all.length && (
    <Button variant="ghost" onClick={() => setShowsAll(true)}>
      {t("older", { count: all.length - shown.length })}
    </Button>
  );
  return (
    <Card title={t("title")} actions={older}>
      {shown.map((replay) => (
        <ReplayRow key={replay.id} replay={replay} />
      ))}
    </Card>
  );
}

function End({ cluster, topic }: { cluster: string; topic: string }) {
  const isElsewhere = cluster !== useClusterName();
  return (
    <Link href={pathsOf(cluster).messages(topic)} className="link wrap-anywhere font-medium">
      {isElsewhere ? `${cluster} / ${topic}` : topic}
    </Link>
  );
}

function ReplayRow({ replay }: { replay: Replay }) {
  const t = useTranslations("transfers.replay");
  const tErrors = useTranslations("errors");
  const { id, cluster, topic, state, sent, count, unconfirmed, error } = replay;
  const denial = useDenial({ cluster, topic, role: "operator" });
  const cancel = useAction((api) => api.transfers.cancelReplay({ cluster, topic, id }), {
    toastErrors: true,
  });
  return (
    <div className="space-y-2 border-t px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
        <Badge tone={TONES[state]}>{t(`states.${state}`)}</Badge>
        <span className="flex items-center gap-1.5">
          <End cluster={replay.fromCluster} topic={replay.fromTopic} />
          <ArrowRight className="text-faint" />
          <End cluster={cluster} topic={topic} />
        </span>
        <Meter share={count > 0 ? sent / count : 1}>{t("progress", { sent, count })}</Meter>
        <span className="text-faint">
          <Time value={replay.startedAt} /> {t("by", { name: replay.startedBy })}
        </span>
        {state === "running" && (
          <Button
            icon={CircleStop}
            className="ml-auto"
            busy={cancel.isPending}
            disabledReason={denial}
            onClick={() => cancel.mutate()}
          >
            {t("cancel")}
          </Button>
        )}
      </div>
      {error && <p className="wrap-anywhere text-critical">{tErrors(error.code as ErrorCode, error.data)}</p>}
      {unconfirmed > 0 && <p className="text-warning">{t("unconfirmed", { count: unconfirmed })}</p>}
      {state === "done" && sent < count && (
        <p className="text-warning">{t("vanished", { count: count - sent })}</p>
      )}
      {state !== "running" && sent > 0 && (
        <details>
          <summary className="w-fit text-muted">{t("where")}</summary>
          <div className="mt-2 max-w-xl">
            <ReportTable cluster={cluster} topic={topic} report={replay} />
          </div>
        </details>
      )}
    </div>
  );
}
