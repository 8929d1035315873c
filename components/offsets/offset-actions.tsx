import { Eraser, History } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { useCommand } from "@/components/palette/use-command";
import { useClusterName } from "@/components/shell/workspace";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SelectField } from "@/components/ui/field";
import { ButtonMenu, MenuItem } from "@/components/ui/menu";
import type { GroupDetail } from "@/lib/contract/groups";
import { hostsOf } from "@/lib/contract/hosts";

const ResetDialog = dynamic(() => import("./reset-dialog"), { ssr: false });

/** Why the group's offsets cannot be changed, whatever its members do. */
export function useOffsetsObstacle({ name: group, type }: GroupDetail): string | undefined {
  const t = useTranslations("errors");
  return (
    useOwnObstacle("operator", { group }) ?? (type === "share" ? t("GROUP_IS_SHARED", { group }) : undefined)
  );
}

/** The same, for a change that needs the group to be empty. */
export function useResetObstacle(group: GroupDetail): string | undefined {
  const t = useTranslations("errors");
  const hosts = hostsOf(group.members);
  return (
    useOffsetsObstacle(group) ?? (hosts ? t("GROUP_NOT_EMPTY", { group: group.name, hosts }) : undefined)
  );
}

export function OffsetActions({ group }: { group: GroupDetail }) {
  const t = useTranslations("offsets");
  const [open, setOpen] = useState<"reset" | "delete">();
  const close = () => setOpen(undefined);
  const read = new Set(group.members.flatMap(({ assignment }) => assignment.map(({ topic }) => topic)));
  const unread = group.topics.map(({ topic }) => topic).filter((topic) => !read.has(topic));
  const resetObstacle = useResetObstacle(group);
  useCommand("reset", resetObstacle, () => setOpen("reset"));
  const deleteObstacle =
    useOffsetsObstacle(group) ?? (unread.length === 0 ? t("delete.noneUnread") : undefined);
  return (
    <>
      <ButtonMenu label={t("menu")}>
        <MenuItem icon={History} disabledReason={resetObstacle} onSelect={() => setOpen("reset")}>
          {t("reset")}
        </MenuItem>
        <MenuItem icon={Eraser} disabledReason={deleteObstacle} onSelect={() => setOpen("delete")}>
          {t("delete.action")}
        </MenuItem>
      </ButtonMenu>
      {open === "reset" && <ResetDialog group={group} onClose={close} />}
      {open === "delete" && <DeleteDialog group={group.name} topics={unread} onClose={close} />}
    </>
  );
}

function DeleteDialog({ group, topics, onClose }: { group: string; topics: string[]; onClose: () => void }) {
  const t = useTranslations("offsets");
  const cluster = useClusterName();
  const [topic, setTopic] = useState(topics[0] ?? "");
  return (
    <ConfirmDialog
      title={t("delete.action")}
      description={t("delete.hint", { group })}
      submitLabel={t("delete.submit")}
      run={(api) => api.offsets.delete({ cluster, group, topic })}
      success={t("delete.done", { topic })}
      onClose={onClose}
    >
      <SelectField
        label={t("topic")}
        value={topic}
        options={topics.map((value) => ({ value, label: value }))}
        onChange={setTopic}
      />
    </ConfirmDialog>
  );
}
