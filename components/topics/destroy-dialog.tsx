import { useTranslations } from "next-intl";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { formatBytes } from "@/lib/contract/format";
import type { TopicDetail } from "@/lib/contract/topics";
import { useUnreadText } from "./use-unread-text";

interface DestroyDialogProps {
  topic: TopicDetail;
  verb: "empty" | "delete";
  onClose: () => void;
}

/** Empties or deletes a topic, after saying how much goes and who has not read it. */
export function DestroyDialog({ topic, verb, onClose }: DestroyDialogProps) {
  const t = useTranslations("topics");
  const cluster = useClusterName();
  const paths = usePaths();
  const unreadText = useUnreadText();
  const { name, messages, sizeBytes } = topic;
  const unreadBy = topic.consumers.filter(({ lag }) => lag !== null && lag !== "0").map(({ group }) => group);
  const amount =
    messages === null
      ? t("willGoUnknown")
      : t(topic.messagesIsUpperBound ? "willGoAtMost" : "willGo", { count: BigInt(messages) });
  return (
    <ConfirmDialog
      title={t(`${verb}.action`)}
      description={t(`${verb}.hint`, { topic: name })}
      run={(api) => api.topics[verb]({ cluster, topic: name })}
      success={t(`${verb}.done`, { topic: name })}
      goTo={verb === "delete" ? paths.topics : undefined}
      confirmName={name}
      onClose={onClose}
    >
      {messages !== "0" && (
        <Notice tone="warning" title={amount}>
          {sizeBytes !== null && t("onDisk", { size: formatBytes(sizeBytes) })} {unreadText(unreadBy)}
        </Notice>
      )}
    </ConfirmDialog>
  );
}
