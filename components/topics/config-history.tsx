"use client";

import { ArrowRight, Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { CONFIG_POLL_MS } from "@/components/configs/config-filter";
import { ConfigValue } from "@/components/configs/config-value";
import { ReviewDialog } from "@/components/configs/review-dialog";
import { useObstacle } from "@/components/connections/use-obstacle";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardNote } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import type { ConfigRevision } from "@/lib/contract/topics-configs";
import { configHistoryRead } from "./reads";

export function ConfigHistory({ topic }: { topic: string }) {
  const t = useTranslations("configs.history");
  const cluster = useClusterName();
  const query = useLive(configHistoryRead(cluster, topic), CONFIG_POLL_MS);
  const obstacle = useObstacle("alterTopicConfigs", { topic });
  const preview = useAction(
    (api, id: number) => api.topics.revertConfigs({ cluster, topic, id, dryRun: true }),
    {
      toastErrors: true,
    },
  );
  return (
    <Card title={t("title")} hint={t("hint")} className="overflow-hidden">
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <CardNote>{t("none")}</CardNote>
          ) : (
            <ul>
              {items.map((revision) => (
                <li
                  key={revision.id}
                  className="flex flex-wrap items-center gap-x-6 gap-y-1 border-t py-2 pr-2 pl-4"
                >
                  <Revision {...revision} />
                  <Button
                    variant="ghost"
                    icon={Undo2}
                    disabledReason={obstacle}
                    onClick={() => preview.mutate(revision.id)}
                  >
                    {t("revert")}
                  </Button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {preview.data && (
        <ReviewDialog
          name={topic}
          plan={preview.data}
          save={(api) => api.topics.revertConfigs({ cluster, topic, id: preview.variables })}
          onClose={preview.reset}
        />
      )}
    </Card>
  );
}

function Revision({ time, actor, changes }: ConfigRevision) {
  const t = useTranslations("configs");
  return (
    <>
      <p className="w-40">
        <Time value={time} />
        <span className="block truncate text-faint text-xs">{actor}</span>
      </p>
      <div className="min-w-0 flex-1 basis-64 space-y-1">
        {changes.map(({ name, action, before, after }) => (
          <p key={name} className="flex flex-wrap items-center gap-x-2">
            <span className="wrap-anywhere mr-1 font-medium font-mono">{name}</span>
            <del className="text-muted no-underline">
              <ConfigValue name={name} value={before} />
            </del>
            <ArrowRight className="text-faint" />
            <ins className="no-underline">
              <ConfigValue name={name} value={after} />
            </ins>
            {action === "remove" && <Badge>{t("toDefault")}</Badge>}
            {action === "set" && before === after && <Badge>{t("sources.topic")}</Badge>}
          </p>
        ))}
      </div>
    </>
  );
}
