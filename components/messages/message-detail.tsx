import { useTranslations } from "next-intl";
import { ErrorNotice } from "@/components/data/error-state";
import { read } from "@/components/data/read";
import { DeadLetterNotice, MessageTransferActions } from "@/components/transfers/message-actions";
import { Amount } from "@/components/ui/amount";
import { Card } from "@/components/ui/card";
import { focusableWhenOverflowing } from "@/components/ui/scroll-ref";
import { Skeleton } from "@/components/ui/skeleton";
import { formatExact } from "@/lib/contract/format";
import type { Message } from "@/lib/contract/messages-fields";
import { DETAIL_LENGTH, type MessageInput, PartCard } from "./part-card";
import { MessageBadges, MessageTime, PartText } from "./parts";
import { useStill } from "./use-still";

export function MessageDetail({ input }: { input: MessageInput }) {
  const t = useTranslations("messages");
  const { data: message, error } = useStill(read("messages", "get", { ...input, maxLength: DETAIL_LENGTH }));
  if (error) return <ErrorNotice error={error} />;
  if (!message) return <Skeleton className="h-72" />;

  const exact = { ...input, offset: message.offset, orNext: false };
  const title = t("place", { partition: String(message.partition), offset: formatExact(message.offset) });
  return (
    <>
      <Card title={title} actions={<MessageTransferActions topic={input.topic} message={message} />}>
        <p className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 pb-3 text-muted">
          <MessageTime timestamp={message.timestamp} style="millisecond" />
          <Amount value={message.sizeBytes} unit="bytes" />
          <MessageBadges message={message} />
        </p>
      </Card>
      <DeadLetterNotice topic={input.topic} message={message} />
      <PartCard input={exact} message={message} part="key" />
      <PartCard input={exact} message={message} part="value" />
      {message.headers.length > 0 && <Headers headers={message.headers} />}
    </>
  );
}

function Headers({ headers }: Pick<Message, "headers">) {
  const t = useTranslations("messages");
  return (
    <Card title={t("headers")}>
      <dl>
        {headers.map(({ key, value, info }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a name may repeat, and the list never changes
          <div key={index} className="wrap-anywhere grid gap-x-4 border-t px-4 py-2 sm:grid-cols-[14rem_1fr]">
            <dt className="font-mono text-muted text-xs leading-5">{key}</dt>
            <dd ref={focusableWhenOverflowing} className="max-h-48 overflow-y-auto whitespace-pre-wrap">
              <PartText text={value} info={info} />
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
