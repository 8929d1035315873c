import { Link2, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { useClusterName } from "@/components/shell/workspace";
import { Button, buttonStyle } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import type { Message } from "@/lib/contract/messages-fields";
import { MessageDetail } from "./message-detail";
import { useMessagePath } from "./parts";
import { type ChosenFormats, formatsOf } from "./reads";

interface MessagePanelProps {
  topic: string;
  formats: ChosenFormats;
  place: Pick<Message, "partition" | "offset">;
  onClose: () => void;
}

/** Opens over the list, so that a search or a tail goes on behind it. */
export default function MessagePanel({
  topic,
  formats,
  place: { partition, offset },
  onClose,
}: MessagePanelProps) {
  const t = useTranslations();
  const cluster = useClusterName();
  const path = useMessagePath(topic, formats)({ partition, offset });
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-30 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener?.focus()}
          className="fixed inset-y-0 right-0 z-30 w-full max-w-3xl space-y-4 overflow-y-auto border-l bg-canvas p-4 shadow-overlay outline-none"
        >
          <header className="flex items-center gap-2">
            <Dialog.Title className="mr-auto truncate font-semibold text-base">{topic}</Dialog.Title>
            <Link href={path} className={buttonStyle("ghost")}>
              <Link2 />
              {t("messages.ownPage")}
            </Link>
            <Button variant="ghost" icon={X} label={t("common.close")} onClick={onClose} />
          </header>
          <MessageDetail input={{ cluster, topic, partition, offset, ...formatsOf(formats) }} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
