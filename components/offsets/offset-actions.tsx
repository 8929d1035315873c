import { ChevronDown, Eraser, History } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { GroupDetail } from "@/lib/contract/groups";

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
  const hosts = [...new Set(group.members.map(({ host }) => host))].join(", ");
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
  const deleteObstacle =
    useOffsetsObstacle(group) ?? (unread.length === 0 ? t("delete.noneUnread") : undefined);
  const trigger = (
    <Button>
      {t("menu")}
      <ChevronDown className="-mr-1 text-faint" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem icon={History} disabledReason={resetObstacle} onSelect={() => setOpen("reset")}>
          {t("reset")}
        </MenuItem>
        <MenuItem icon={Eraser} disabledReason={deleteObstacle} onSelect={() => setOpen("delete")}>
          {t("delete.action")}
        </MenuItem>
      </Menu>
      {open === "reset" && <ResetDialog group={group} onClose={close} />}
      {open === "delete" && <DeleteDialog group={group.name} topics={unread} onClose={close} />}
    </>
  );
}

function DeleteDialog({ group, topics, onClose }: { group: string; topics: string[]; onClose: () => void }) {
  const t = useTranslations("offsets");
  const cluster = useClusterName();
  const [topic, setTopic] = useState(topics[0] ?? "");
  const remove = useAction((api) => api.offsets.delete({ cluster, group, topic }), {
    success: t("delete.done", { topic }),
    onDone: onClose,
  });
  return (
    <FormDialog
      danger
      title={t("delete.action")}
      description={t("delete.hint", { group })}
      submitLabel={t("delete.submit")}
      action={remove}
      onClose={onClose}
    >
      <SelectField
        label={t("topic")}
        value={topic}
        options={topics.map((value) => ({ value, label: value }))}
        onChange={setTopic}
      />
    </FormDialog>
  );
}
