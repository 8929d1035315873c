"use client";

import { List } from "lucide-react";
import { useTranslations } from "next-intl";
import { createSerializer, parseAsString, useQueryStates } from "nuqs";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { buttonStyle } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { formatExact } from "@/lib/contract/format";
import { MessageDetail } from "./message-detail";
import { formatParams, formatsOf, viewParams } from "./reads";

const withView = createSerializer(viewParams);

/** With `?group=`, the offset is that group's commit, and the page shows what the group reads next. */
export function MessagePage({
  topic,
  partition,
  offset,
}: {
  topic: string;
  partition: number;
  offset: string;
}) {
  const t = useTranslations("messages");
  const cluster = useClusterName();
  const paths = usePaths();
  const [{ group, ...formats }] = useQueryStates({ ...formatParams, group: parseAsString });
  const onward = withView(paths.messages(topic), { ...formats, partitions: String(partition), from: offset });
  const backToGroup = group !== null && (
    <Link href={paths.group(group)} className={buttonStyle()}>
      {t("backToGroup")}
    </Link>
  );
  return (
    <>
      {group !== null && (
        <Notice tone="info" action={backToGroup}>
          {t("nextOfGroup", { group, offset: formatExact(offset) })}
        </Notice>
      )}
      <MessageDetail
        input={{ cluster, topic, partition, offset, orNext: group !== null, ...formatsOf(formats) }}
      />
      <Link href={onward} className={buttonStyle()}>
        <List />
        {t("browseFromHere")}
      </Link>
    </>
  );
}
