import { Pause, Pencil, Play, RotateCw, Trash2 } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { useAction } from "@/components/data/use-action";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { Button, type ButtonProps } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { ButtonMenu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { ConnectorDetail } from "@/lib/contract/connectors";

const ConnectorDialog = dynamic(() => import("./connector-dialog"), { ssr: false });

interface Restart {
  connector: string;
  task?: number;
  onlyFailed?: boolean;
}

function useRestart(what: Restart) {
  const t = useTranslations("connectors");
  const cluster = useClusterName();
  return useAction((api) => api.connectors.restart({ cluster, ...what }), {
    success: t("restarted"),
    toastErrors: true,
  });
}

export function RestartButton({ what, ...button }: ButtonProps & { what: Restart }) {
  const restart = useRestart(what);
  const obstacle = useOwnObstacle("operator");
  return (
    <Button
      icon={RotateCw}
      busy={restart.isPending}
      disabledReason={obstacle}
      onClick={() => restart.mutate()}
      {...button}
    />
  );
}

function DeleteDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const t = useTranslations("connectors.delete");
  const cluster = useClusterName();
  return (
    <ConfirmDialog
      title={t("action")}
      description={t("hint", { name })}
      run={(api) => api.connectors.delete({ cluster, connector: name })}
      success={t("done")}
      goTo={usePaths().connectors}
      confirmName={name}
      onClose={onClose}
    />
  );
}

export function ConnectorActions({ connector: saved }: { connector: ConnectorDetail }) {
  const t = useTranslations("connectors");
  const tCommon = useTranslations("common");
  const cluster = useClusterName();
  const { name: connector, state } = saved;
  const [open, setOpen] = useState<"edit" | "delete">();
  const close = () => setOpen(undefined);
  const obstacle = useOwnObstacle("operator");
  const editObstacle = useOwnObstacle("admin");
  const verb = state === "PAUSED" || state === "STOPPED" ? "resume" : "pause";
  const turn = useAction((api) => api.connectors[verb]({ cluster, connector }), { toastErrors: true });
  const restart = useRestart({ connector });
  return (
    <>
      <Button
        icon={verb === "pause" ? Pause : Play}
        busy={turn.isPending}
        disabledReason={obstacle}
        onClick={() => turn.mutate()}
      >
        {t(verb)}
      </Button>
      <ButtonMenu label={tCommon("actions")}>
        <MenuItem icon={Pencil} disabledReason={editObstacle} onSelect={() => setOpen("edit")}>
          {t("form.edit")}
        </MenuItem>
        <MenuItem icon={RotateCw} disabledReason={obstacle} onSelect={() => restart.mutate()}>
          {t("restart")}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Trash2} danger disabledReason={obstacle} onSelect={() => setOpen("delete")}>
          {t("delete.action")}
        </MenuItem>
      </ButtonMenu>
      {open === "edit" && <ConnectorDialog saved={saved} onClose={close} />}
      {open === "delete" && <DeleteDialog name={connector} onClose={close} />}
    </>
  );
}
