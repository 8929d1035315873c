import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useTranslations } from "next-intl";
import { useMemo, useState } from "react";
import { ErrorNotice } from "@/components/data/error-state";
import { read } from "@/components/data/read";
import { usePaths } from "@/components/shell/workspace";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { focusableWhenOverflowing } from "@/components/ui/scroll-ref";
import { Segmented } from "@/components/ui/segmented";
import { Skeleton } from "@/components/ui/skeleton";
import type { Inputs } from "@/lib/contract";
import { api } from "@/lib/contract/client";
import { indentJson } from "@/lib/contract/json-text";
import type { Message, PartInfo } from "@/lib/contract/messages-fields";
import { isShownAsJson } from "@/lib/contract/messages-formats";
import { bytesOf, hexDump } from "./layout-text";
import { PartText } from "./parts";
import { saveFile } from "./save-file";
import { useStill } from "./use-still";

/** A browser takes seconds to lay out megabytes of text. */
export const DETAIL_LENGTH = 100_000;

export type MessageInput = Inputs["messages"]["get"];

interface PartProps {
  input: MessageInput;
  part: "key" | "value";
}

const isInHex = ({ format }: PartInfo) => format === "hex" || format === "bytes";

export function PartCard({ message, ...props }: PartProps & { message: Message }) {
  const t = useTranslations("messages");
  const { part } = props;
  const [text, info] = [message[part], message[`${part}Info`]];
  if (text && info) return <Content {...props} text={text} info={info} masked={message.masked} />;
  return (
    <Card title={t(part)}>
      <p className="flex items-center gap-2 px-4 pb-3 text-muted">
        <PartText text={text} info={info} isValue={part === "value"} />
        {t(text === "" ? "emptyPartHint" : part === "value" ? "tombstoneHint" : "nullHint")}
      </p>
    </Card>
  );
}

function Content({
  input,
  part,
  text,
  info,
  masked,
}: PartProps & { text: string; info: PartInfo; masked: boolean }) {
  const t = useTranslations("messages");
  const paths = usePaths();
  const indented = useMemo(() => (isShownAsJson(info.format) ? indentJson(text) : undefined), [text, info]);
  const views = [
    ...(indented ? (["indented"] as const) : []),
    ...(isInHex(info) ? [] : (["plain"] as const)),
    ...(isInHex(info) || !masked ? (["hex"] as const) : []),
  ];
  const [chosen, setChosen] = useState<(typeof views)[number]>();
  const view = views.find((offered) => offered === chosen) ?? views[0];
  const download = useMutation({
    async mutationFn() {
      const whole = (await api.messages.get(input))[part] ?? "";
      const extension = isInHex(info) ? "bin" : isShownAsJson(info.format) ? "json" : "txt";
      const name = `${input.topic}-${input.partition}-${input.offset}-${part}.${extension}`;
      saveFile(new File([isInHex(info) ? bytesOf(whole) : whole], name));
    },
  });

  const actions = (
    <>
      <Badge>{t(`shown.${info.format}`)}</Badge>
      {info.schemaId !== undefined && !info.problem && (
        <Link href={`${paths.schemas}?id=${info.schemaId}`} className="link text-xs">
          {t("schema", { id: String(info.schemaId) })}
        </Link>
      )}
      <span className="text-muted text-xs">
        <Amount value={info.sizeBytes} unit="bytes" />
      </span>
      {views.length > 1 && (
        <Segmented
          label={t("view")}
          value={view}
          options={views.map((value) => ({ value, label: t(`views.${value}`) }))}
          onChange={setChosen}
        />
      )}
      <Button
        variant="ghost"
        icon={Download}
        label={t(`download.${part}`)}
        busy={download.isPending}
        onClick={() => download.mutate()}
      />
    </>
  );
  return (
    <Card title={t(part)} actions={actions}>
      <div className="space-y-2 px-4 pb-4">
        <ErrorNotice error={download.error} />
        {info.problem && (
          <Notice tone="warning" title={t(`problems.${info.problem.code}`, { id: String(info.schemaId) })}>
            {info.problem.detail}
          </Notice>
        )}
        {view === "hex" ? (
          <Hex input={input} part={part} />
        ) : (
          <Shown code={view === "indented" && indented ? indented : text} cut={info.cut} />
        )}
      </div>
    </Card>
  );
}

function Hex({ input, part }: PartProps) {
  const asHex = { ...input, keyFormat: "hex", valueFormat: "hex", maxLength: DETAIL_LENGTH / 4 } as const;
  const { data, error } = useStill(read("messages", "get", asHex));
  if (!data) return error ? <ErrorNotice error={error} /> : <Skeleton className="h-11" />;
  const [text, info] = [data[part] ?? "", data[`${part}Info`]];
  return <Shown code={info?.format === "hex" ? hexDump(text) : text} cut={info?.cut} />;
}

function Shown({ code, cut }: { code: string; cut: boolean | undefined }) {
  const t = useTranslations("messages");
  return (
    <>
      {cut && <Notice tone="info">{t("cut")}</Notice>}
      <div ref={focusableWhenOverflowing} className="max-h-[60vh] overflow-y-auto">
        <CodeBlock code={code} />
      </div>
    </>
  );
}
