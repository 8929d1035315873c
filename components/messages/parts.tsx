import { EyeOff } from "lucide-react";
import { useTranslations } from "next-intl";
import { createSerializer } from "nuqs";
import { usePaths } from "@/components/shell/workspace";
import { Badge } from "@/components/ui/badge";
import { Time, type TimeStyle } from "@/components/ui/time";
import type { Message, PartInfo } from "@/lib/contract/messages-fields";
import { type ChosenFormats, formatParams } from "./reads";

/** The year 10000. A producer may stamp any number, such as nanoseconds. */
const LAST_TIME = 253_402_300_800_000;

const withFormats = createSerializer(formatParams);

/** A message's own address, which keeps the formats that it is seen in. */
export function useMessagePath(topic: string, { keyFormat, valueFormat }: ChosenFormats) {
  const paths = usePaths();
  return ({ partition, offset }: Pick<Message, "partition" | "offset">) =>
    withFormats(paths.message(topic, partition, offset), { keyFormat, valueFormat });
}

export function MessageTime({ timestamp, style }: { timestamp: number; style?: TimeStyle }) {
  const t = useTranslations("messages");
  if (timestamp === -1) return <span className="text-faint">{t("noTimestamp")}</span>;
  return timestamp >= 0 && timestamp < LAST_TIME ? (
    <Time value={timestamp} style={style} />
  ) : (
    String(timestamp)
  );
}

export function MessageBadges({ message }: { message: Message }) {
  const t = useTranslations("messages");
  return (
    <>
      {message.aborted && (
        <Badge tone="warning" title={t("abortedHint")}>
          {t("aborted")}
        </Badge>
      )}
      {message.masked && <Badge icon={EyeOff}>{t("masked")}</Badge>}
    </>
  );
}

interface PartTextProps {
  text: string | null;
  info: PartInfo | null;
  /** A null value deletes its key. */
  isValue?: boolean;
}

/** On one line. Null and empty are badges, so that no content can look like them. */
export function PartText({ text, info, isValue }: PartTextProps) {
  const t = useTranslations("messages");
  if (text === null) return <Badge>{t(isValue ? "tombstone" : "null")}</Badge>;
  if (text === "") return <Badge>{t("emptyPart")}</Badge>;
  return (
    <>
      {info?.problem && (
        <span className="mr-1.5">
          <Badge title={t(`problems.${info.problem.code}`, { id: String(info.schemaId) })}>
            {t("shown.bytes")}
          </Badge>
        </span>
      )}
      <bdi dir="ltr" className="font-mono text-xs">
        {text}
        {info?.cut && "…"}
      </bdi>
    </>
  );
}
