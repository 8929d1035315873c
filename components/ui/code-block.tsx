import { Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { useRef } from "react";
import { Button } from "./button";
import { useToast } from "./toast";

export function CodeBlock({ code }: { code: string }) {
  const t = useTranslations("common");
  const toast = useToast();
  const block = useRef<HTMLPreElement>(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(code);
      toast(t("copied"));
    } catch {
      // Browsers keep the clipboard from a page served over plain HTTP, unless it is on loopback.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      toast(t("copyByHand"), "info");
    }
  }

  return (
    <div className="flex items-start rounded-md border bg-subtle">
      <pre
        ref={block}
        className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap p-3 font-mono text-xs leading-5"
      >
        {code}
      </pre>
      <Button variant="ghost" icon={Copy} label={t("copy")} onClick={copy} className="m-1.5" />
    </div>
  );
}
