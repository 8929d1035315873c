import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Table } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import { Link } from "@/components/ui/link";
import { formatExact } from "@/lib/contract/format";
import type { Message } from "@/lib/contract/messages-fields";
import { MessageBadges, MessageTime, PartText, useMessagePath } from "./parts";
import type { ChosenFormats } from "./reads";

const MessagePanel = dynamic(() => import("./message-panel"), { ssr: false });

interface MessageTableProps {
  topic: string;
  formats: ChosenFormats;
  messages: Message[];
  /** Shown when there are none. */
  children: ReactNode;
}

export function MessageTable({ topic, formats, messages, children }: MessageTableProps) {
  const t = useTranslations("messages");
  const pathOf = useMessagePath(topic, formats);
  const [opened, setOpened] = useState<Message>();
  if (messages.length === 0) return <div className="border-t">{children}</div>;

  const valueCell = (message: Message) => (
    <button
      type="button"
      aria-haspopup="dialog"
      className="flex h-8 w-full cursor-pointer items-center gap-1.5 rounded-xs text-left -outline-offset-2"
      onClick={() => setOpened(message)}
    >
      <MessageBadges message={message} />
      <span className="truncate">
        <PartText isValue text={message.value} info={message.valueInfo} />
      </span>
    </button>
  );
  return (
    <>
      <Table
        rows={messages}
        rowKey={({ partition, offset }) => `${partition} ${offset}`}
        columns={[
          {
            header: t("time"),
            from: "medium",
            cell: ({ timestamp }) => (
              <span className="text-muted">
                <MessageTime timestamp={timestamp} />
              </span>
            ),
          },
          { header: t("partition"), numeric: true, from: "medium", cell: ({ partition }) => partition },
          {
            header: t("offset"),
            numeric: true,
            cell: (message) => (
              <Link href={pathOf(message)} className="link">
                {formatExact(message.offset)}
              </Link>
            ),
          },
          {
            header: t("key"),
            cell: ({ key, keyInfo }) => (
              <span className="block max-w-24 truncate lg:max-w-56">
                <PartText text={key} info={keyInfo} />
              </span>
            ),
          },
          { header: t("value"), grow: true, cell: valueCell },
          { header: t("headers"), numeric: true, from: "wide", cell: ({ headers }) => headers.length || "" },
          {
            header: t("size"),
            numeric: true,
            from: "wide",
            cell: ({ sizeBytes }) => <Amount value={sizeBytes} unit="bytes" />,
          },
        ]}
      />
      {opened && (
        <MessagePanel topic={topic} formats={formats} place={opened} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
