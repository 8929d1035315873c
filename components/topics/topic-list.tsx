"use client";

import { Layers, Plus, SlidersHorizontal } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useObstacle, useOwnObstacle } from "@/components/connections/use-obstacle";
import { useLive } from "@/components/data/use-live";
import { useCommand } from "@/components/palette/use-command";
import { Page } from "@/components/shell/page";
import { useClusterName } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Checkbox } from "@/components/ui/field";
import { topicListParams, topicsRead } from "./reads";
import { useTopicColumns } from "./topic-columns";

const BulkDialog = dynamic(() => import("./bulk-dialog"), { ssr: false });
const CreateDialog = dynamic(() => import("./create-dialog"), { ssr: false });

export function TopicList() {
  const t = useTranslations();
  const [state, setState] = useQueryStates(topicListParams);
  const query = useLive(topicsRead(useClusterName(), state));
  const [open, setOpen] = useState<"create" | "bulk">();
  const close = () => setOpen(undefined);
  const bulkObstacle = useOwnObstacle("operator", { anyPart: true });
  const obstacle = useObstacle("createTopic");
  useCommand("add", obstacle, () => setOpen("create"));
  const columns = useTopicColumns();
  return (
    <Page
      title={t("shell.topics")}
      actions={
        <>
          <Button
            icon={SlidersHorizontal}
            aria-label={t("topics.bulk.action")}
            disabledReason={bulkObstacle}
            onClick={() => setOpen("bulk")}
          >
            <span className="max-sm:hidden">{t("topics.bulk.action")}</span>
          </Button>
          <Button variant="primary" icon={Plus} disabledReason={obstacle} onClick={() => setOpen("create")}>
            {t("topics.create.action")}
          </Button>
        </>
      }
    >
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("topics.search")}
        countLabel={(count) => t("topics.count", { count })}
        filters={
          <Checkbox
            label={t("topics.showInternal", { hidden: query.data?.hiddenInternal ?? 0 })}
            checked={state.internal}
            onChange={(internal) => setState({ internal, page: 1 })}
          />
        }
        empty={
          <EmptyState icon={Layers} title={t("topics.none")}>
            {t("topics.noneHint")}
          </EmptyState>
        }
        rowKey={(topic) => topic.name}
        columns={Object.values(columns)}
      />
      {open === "create" && <CreateDialog onClose={close} />}
      {open === "bulk" && <BulkDialog search={state.search} onClose={close} />}
    </Page>
  );
}
