"use client";

import { Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { History } from "@/components/charts/history";
import { useObstacle } from "@/components/connections/use-obstacle";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { OffsetActions } from "@/components/offsets/offset-actions";
import { OffsetChanges } from "@/components/offsets/offset-changes";
import { Skipping } from "@/components/offsets/skipping";
import { Page } from "@/components/shell/page";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import type { GroupDetail } from "@/lib/contract/groups";
import { KindBadge, readsTopics } from "./group-kind";
import { GroupMembers } from "./group-members";
import { GroupPartitions, GroupTopics } from "./group-partitions";
import { GroupStats } from "./group-stats";
import { HeatMap } from "./heat-map";
import { groupRead } from "./reads";
import { StreamsTopics } from "./streams-topics";
import { Verdict } from "./verdict";

export function GroupPage({ name }: { name: string }) {
  const t = useTranslations();
  const cluster = useClusterName();
  const query = useLive(groupRead(cluster, name));
  return (
    <Page
      title={name}
      parent={{ href: usePaths().groups, label: t("shell.groups") }}
      badges={query.data && <KindBadge {...query.data} />}
      actions={
        query.data && (
          <>
            {readsTopics(query.data) && <OffsetActions group={query.data} />}
            <DeleteGroup name={name} hasMembers={query.data.memberCount > 0} />
          </>
        )
      }
    >
      <Loaded query={query}>
        {(group) => (
          <>
            {readsTopics(group) ? (
              <Consumption group={group} />
            ) : (
              <Notice tone="info">{t("groups.readsNothing", { type: group.type })}</Notice>
            )}
            <GroupMembers group={group} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Consumption({ group }: { group: GroupDetail }) {
  const t = useTranslations();
  const cluster = useClusterName();
  return (
    <Skipping group={group}>
      <Verdict group={group} />
      {group.incomplete && <Notice tone="warning">{t("groups.incomplete")}</Notice>}
      {group.offsetsOnly && <Notice tone="info">{t("groups.offsetsOnly")}</Notice>}
      <GroupStats group={group} />
      <History
        subject={{ cluster, kind: "group", name: group.name }}
        charts={["lag", "timeLag", "throughput"]}
      />
      {group.isStreamsApplication && <StreamsTopics group={group} />}
      {group.partitions.length > 1 && <HeatMap group={group} />}
      {group.topics.length > 1 && <GroupTopics group={group} />}
      <GroupPartitions group={group} />
      <OffsetChanges group={group} />
    </Skipping>
  );
}

function DeleteGroup({ name, hasMembers }: { name: string; hasMembers: boolean }) {
  const t = useTranslations("groups.delete");
  const cluster = useClusterName();
  const paths = usePaths();
  const [open, setOpen] = useState(false);
  const obstacle = useObstacle("deleteGroup", { group: name });
  return (
    <>
      <Button
        icon={Trash2}
        aria-label={t("action")}
        disabledReason={obstacle ?? (hasMembers ? t("hasMembers") : undefined)}
        onClick={() => setOpen(true)}
      >
        <span className="max-sm:hidden">{t("action")}</span>
      </Button>
      {open && (
        <ConfirmDialog
          title={t("action")}
          description={t("hint", { group: name })}
          run={(api) => api.groups.delete({ cluster, group: name })}
          success={t("done", { group: name })}
          goTo={paths.groups}
          confirmName={name}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
