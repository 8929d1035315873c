import { UserX } from "lucide-react";
import { useTranslations } from "next-intl";
import { bySize, LocalTable } from "@/components/table/local-table";
import type { Column } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { GroupDetail, GroupMember } from "@/lib/contract/groups";
import { readsTopics } from "./group-kind";

const SORTERS = {
  client: (member: GroupMember) => member.clientId,
  host: (member: GroupMember) => member.host,
  lag: (member: GroupMember) => bySize(member.lag),
};

export function GroupMembers({ group }: { group: GroupDetail }) {
  const t = useTranslations("groups");
  const tLag = useTranslations("lag");
  const facts = t("facts", {
    type: t(`types.${group.type}`),
    assignor: group.assignor || "none",
    coordinator: String(group.coordinator),
  });

  function clientCell({ memberId, clientId, instanceId }: GroupMember) {
    return (
      <span title={memberId} className="flex items-center gap-2">
        <span className="max-w-80 truncate font-medium">{clientId || memberId}</span>
        {instanceId !== null && <Badge>{t("static", { id: instanceId })}</Badge>}
      </span>
    );
  }

  function assignmentCell({ assignment }: GroupMember) {
    const text = assignment.map(({ topic, partitions }) => `${topic} [${partitions.join(", ")}]`).join("; ");
    return text ? <span title={text}>{text}</span> : <span className="text-faint">{t("idle")}</span>;
  }

  const readerColumns: Column<GroupMember, "lag">[] = [
    { header: t("assignment"), grow: true, cell: assignmentCell },
    { header: tLag("lag"), sort: "lag", numeric: true, cell: ({ lag }) => <Amount value={lag} /> },
  ];

  return (
    <Card title={t("members")} hint={facts} className="overflow-hidden">
      {group.members.length === 0 ? (
        <EmptyState icon={UserX} title={t("noMembers")}>
          {readsTopics(group) && t(group.type === "simple" ? "commitsOnlyHint" : "noMembersHint")}
        </EmptyState>
      ) : (
        <LocalTable
          name="members"
          rows={group.members}
          rowKey={(member) => member.memberId}
          sorters={SORTERS}
          defaultSort="client"
          columns={[
            { header: t("member"), sort: "client", cell: clientCell },
            {
              header: t("host"),
              sort: "host",
              cell: ({ host }) => <span className="text-muted">{host}</span>,
            },
            ...(readsTopics(group) ? readerColumns : []),
          ]}
        />
      )}
    </Card>
  );
}
