"use client";

import { Layers, Plus } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useObstacle } from "@/components/connections/use-obstacle";
import { useLive } from "@/components/data/use-live";
import { Page } from "@/components/shell/page";
import { useClusterName } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Checkbox } from "@/components/ui/field";
import { topicListParams, topicsRead } from "./reads";
import { useTopicColumns } from "./topic-columns";

const CreateDialog = dynamic(() => import("./create-dialog"), { ssr: false });

export function TopicList() {
  const t = useTranslations();
  const [state, setState] = useQueryStates(topicListParams);
  const query = useLive(topicsRead(useClusterName(), state));
  const [creating, setCreating] = useState(false);
  const obstacle = useObstacle("createTopic");
  const columns = useTopicColumns();
  return (
    <Page
      title={t("shell.topics")}
      actions={
        <Button variant="primary" icon={Plus} disabledReason={obstacle} onClick={() => setCreating(true)}>
          {t("topics.create.action")}
        </Button>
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
      {creating && <CreateDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}
