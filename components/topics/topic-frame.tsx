"use client";

import { Copy, Eraser, Plus, Scissors, Trash2 } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useObstacle } from "@/components/connections/use-obstacle";
import { useLive } from "@/components/data/use-live";
import { useCommand } from "@/components/palette/use-command";
import { Page } from "@/components/shell/page";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { ButtonMenu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { TopicDetail } from "@/lib/contract/topics";
import { DestroyDialog } from "./destroy-dialog";
import { topicRead } from "./reads";
import { TopicBadges } from "./topic-columns";

const CloneDialog = dynamic(() => import("./clone-dialog"), { ssr: false });
const CutDialog = dynamic(() => import("./cut-dialog"), { ssr: false });
const GrowDialog = dynamic(() => import("./grow-dialog"), { ssr: false });

/** The heading, tabs and actions that a topic's pages share. */
export function TopicFrame({ name, children }: { name: string; children: ReactNode }) {
  const t = useTranslations();
  const paths = usePaths();
  const topic = useLive(topicRead(useClusterName(), name)).data;
  return (
    <Page
      title={name}
      parent={{ href: paths.topics, label: t("shell.topics") }}
      badges={topic && <TopicBadges topic={topic} />}
      actions={topic && <TopicActions topic={topic} />}
      tabs={[
        { href: paths.topic(name), label: t("topics.activity") },
        { href: paths.messages(name), label: t("shell.messages") },
        { href: `${paths.topic(name)}/configs`, label: t("configs.title") },
        { href: `${paths.topic(name)}/history`, label: t("configs.history.title") },
      ]}
    >
      {children}
    </Page>
  );
}

function TopicActions({ topic }: { topic: TopicDetail }) {
  const t = useTranslations("topics");
  const tCommon = useTranslations("common");
  const [open, setOpen] = useState<"grow" | "clone" | "cut" | "empty" | "delete">();
  const close = () => setOpen(undefined);
  const about = { topic: topic.name };
  const internal = topic.internal ? t("internalReason") : undefined;
  const compacted = topic.cleanupPolicy === "compact" ? t("empty.compacted") : undefined;
  const growRefusal = useObstacle("growTopic", about) ?? internal;
  useCommand("grow", growRefusal, () => setOpen("grow"));
  const cloneRefusal = useObstacle("createTopic");
  const emptyRefusal = useObstacle("emptyTopic", about) ?? internal ?? compacted;
  const deleteRefusal = useObstacle("deleteTopic", about) ?? internal;
  return (
    <>
      <ButtonMenu label={tCommon("actions")}>
        <MenuItem icon={Plus} disabledReason={growRefusal} onSelect={() => setOpen("grow")}>
          {t("grow.action")}
        </MenuItem>
        <MenuItem icon={Copy} disabledReason={cloneRefusal} onSelect={() => setOpen("clone")}>
          {t("clone.action")}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Scissors} danger disabledReason={emptyRefusal} onSelect={() => setOpen("cut")}>
          {t("cut.action")}
        </MenuItem>
        <MenuItem icon={Eraser} danger disabledReason={emptyRefusal} onSelect={() => setOpen("empty")}>
          {t("empty.action")}
        </MenuItem>
        <MenuItem icon={Trash2} danger disabledReason={deleteRefusal} onSelect={() => setOpen("delete")}>
          {t("delete.action")}
        </MenuItem>
      </ButtonMenu>
      {open === "clone" && <CloneDialog topic={topic} onClose={close} />}
      {open === "cut" && <CutDialog topic={topic} onClose={close} />}
      {open === "grow" && <GrowDialog topic={topic} onClose={close} />}
      {(open === "empty" || open === "delete") && <DestroyDialog topic={topic} verb={open} onClose={close} />}
    </>
  );
}
