import { PencilLine } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { read } from "@/components/data/read";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { Button, buttonStyle } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { Message } from "@/lib/contract/messages-fields";

const ProduceDialog = dynamic(() => import("./produce-dialog"), { ssr: false });

interface MessageProps {
  topic: string;
  message: Message;
}

const deadLetterRead = (cluster: string, { topic, message }: MessageProps) =>
  read("transfers", "deadLetter", {
    cluster,
    topic,
    partitions: String(message.partition),
    from: message.offset,
  });

/** Few messages are dead letters, so the others are not asked about. */
const mayBeDeadLetter = ({ headers, aborted }: Message) =>
  !aborted && headers.some(({ key }) => key.startsWith("kafka_") || key.startsWith("__connect.errors."));

export function MessageTransferActions({ topic, message }: MessageProps) {
  const t = useTranslations("transfers");
  const tErrors = useTranslations("errors");
  const cluster = useClusterName();
  const obstacle = useOwnObstacle("operator", { anyPart: true });
  const load = useAction(
    (api) =>
      Promise.all([
        api.transfers.draft({ cluster, topic, partition: message.partition, offset: message.offset }),
        mayBeDeadLetter(message) ? deadLetterRead(cluster, { topic, message }).call(api) : undefined,
      ]),
    { toastErrors: true },
  );
  const [original, found] = load.data ?? [];
  return (
    <>
      <Button
        icon={PencilLine}
        busy={load.isPending}
        disabledReason={message.masked ? tErrors("MASKED_ORIGINALS", { topic }) : obstacle}
        onClick={() => load.mutate()}
      >
        {t("produce.resend")}
      </Button>
      {original && (
        <ProduceDialog topic={found?.deadLetter?.topic ?? topic} original={original} onClose={load.reset} />
      )}
    </>
  );
}

/** Where a dead letter came from, and why it failed. */
export function DeadLetterNotice(props: MessageProps) {
  return (
    mayBeDeadLetter(props.message) && (
      <Origin key={`${props.message.partition} ${props.message.offset}`} {...props} />
    )
  );
}

function Origin(props: MessageProps) {
  const t = useTranslations("transfers.deadLetter");
  const paths = usePaths();
  const found = useLive(deadLetterRead(useClusterName(), props), false).data?.deadLetter;
  if (!found) return null;
  const { source, topic, partition, offset, failedIn, exception, message } = found;
  const link = partition !== null && offset !== null && (
    <Link href={paths.message(topic, partition, offset)} className={buttonStyle()}>
      {t("original")}
    </Link>
  );
  return (
    <Notice tone="warning" title={t("title", { source, topic })} action={link}>
      {failedIn && <p>{t("failedIn", { name: failedIn })}</p>}
      <p className="line-clamp-6 font-mono text-xs leading-5">
        {[exception, message].filter(Boolean).join(": ")}
      </p>
    </Notice>
  );
}
