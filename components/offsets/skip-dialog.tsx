import { useTranslations } from "next-intl";
import { useEffect, useRef, useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { useFormats } from "@/components/ui/use-formats";
import { formatExact } from "@/lib/contract/format";
import type { GroupDetail } from "@/lib/contract/groups";
import { hostsOf } from "@/lib/contract/hosts";
import { SKIP_WAIT_SECONDS } from "@/lib/contract/offsets-targets";

/** The commit as the user saw it. A later sample must not change what they skip. */
export interface StuckPlace {
  topic: string;
  partition: number;
  offset: string;
}

interface SkipDialogProps {
  group: GroupDetail;
  place: StuckPlace;
  onClose: () => void;
}

export function SkipDialog({ group, place, onClose }: SkipDialogProps) {
  const t = useTranslations("offsets.skip");
  const formats = useFormats();
  const cluster = useClusterName();
  const { topic, partition, offset } = place;
  const [deadLetters, setDeadLetters] = useState("");
  // Closing the dialog ends the wait, or the record would be skipped later with nobody watching.
  const waiting = useRef<AbortController>(null);
  useEffect(() => () => waiting.current?.abort(), []);
  const skip = useAction(
    (api) => {
      waiting.current = new AbortController();
      const deadLetterTopic = deadLetters.trim() || undefined;
      const input = { cluster, group: group.name, topic, partition, offset, deadLetterTopic };
      return api.offsets.skip(input, { signal: waiting.current.signal });
    },
    { success: t("done"), onDone: onClose },
  );
  const hosts = hostsOf(group.members);
  return (
    <FormDialog
      danger
      title={t("action")}
      description={t("hint", {
        group: group.name,
        topic,
        partition: String(partition),
        offset: formatExact(offset),
      })}
      submitLabel={t("submit")}
      action={skip}
      onClose={onClose}
    >
      <Link
        href={usePaths().message(topic, partition, offset)}
        target="_blank"
        className="link w-fit text-accent"
      >
        {t("look")}
      </Link>
      <TextField
        label={t("deadLetters")}
        hint={t("deadLettersHint")}
        value={deadLetters}
        onChange={setDeadLetters}
      />
      {hosts && !skip.error && (
        <Notice
          tone={skip.isPending ? "warning" : "info"}
          title={t(skip.isPending ? "waiting" : "hasMembers", { hosts })}
        >
          {t("waitHint", { wait: formats.seconds(SKIP_WAIT_SECONDS.usual) })}
        </Notice>
      )}
    </FormDialog>
  );
}
