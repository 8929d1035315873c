import { Download, Repeat2, Send, Upload } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { useCommand } from "@/components/palette/use-command";
import { Button } from "@/components/ui/button";
import { ButtonMenu, MenuItem } from "@/components/ui/menu";
import type { SelectionInput } from "@/lib/contract/messages-fields";

const ProduceDialog = dynamic(() => import("./produce-dialog"), { ssr: false });
const ExportDialog = dynamic(() => import("./export-dialog"), { ssr: false });
const ImportDialog = dynamic(() => import("./import-dialog"), { ssr: false });
const ReplayDialog = dynamic(() => import("./replay-dialog"), { ssr: false });

interface TopicTransferActionsProps {
  topic: string;
  /** What the page shows, which is what an export or a replay takes. */
  selection: SelectionInput;
  masked: boolean;
}

export function TopicTransferActions({ topic, selection, masked }: TopicTransferActionsProps) {
  const t = useTranslations("transfers");
  const tErrors = useTranslations("errors");
  const [open, setOpen] = useState<"produce" | "export" | "import" | "replay">();
  const shared = { topic, onClose: () => setOpen(undefined) };
  const writeObstacle = useOwnObstacle("operator", { topic });
  useCommand("produce", writeObstacle, () => setOpen("produce"));
  const denial = useDenial({ role: "operator", anyPart: true });
  const replayObstacle = masked ? tErrors("MASKED_ORIGINALS", { topic }) : denial;
  return (
    <>
      <ButtonMenu label={t("menu")}>
        <MenuItem icon={Repeat2} disabledReason={replayObstacle} onSelect={() => setOpen("replay")}>
          {t("replay.action")}
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => setOpen("export")}>
          {t("export.action")}
        </MenuItem>
        <MenuItem icon={Upload} disabledReason={writeObstacle} onSelect={() => setOpen("import")}>
          {t("import.action")}
        </MenuItem>
      </ButtonMenu>
      <Button icon={Send} disabledReason={writeObstacle} onClick={() => setOpen("produce")}>
        {t("produce.action")}
      </Button>
      {open === "produce" && <ProduceDialog {...shared} />}
      {open === "export" && <ExportDialog {...shared} selection={selection} masked={masked} />}
      {open === "import" && <ImportDialog {...shared} />}
      {open === "replay" && <ReplayDialog {...shared} selection={selection} />}
    </>
  );
}
