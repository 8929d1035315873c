import { LogOut, Pause, Play, Square } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { PlanDialog } from "@/components/reassignments/plan-dialog";
import { useClusterName } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import type { EmbeddedBroker } from "@/lib/contract/brokers";
import { embeddedBrokersRead } from "./reads";

type Halt = "stop" | "pause";

const useEmbeddedBrokers = () => useLive(embeddedBrokersRead(useClusterName())).data?.items ?? [];

/** Any broker can be drained; one that runs inside Osprey can be stopped and paused too. */
export function BrokerControls({ id }: { id: number }) {
  const t = useTranslations("brokers.actions");
  const obstacle = useOwnObstacle("admin");
  const state = useEmbeddedBrokers().find((broker) => broker.id === id)?.state;
  const [dialog, setDialog] = useState<Halt | "drain">();
  const close = () => setDialog(undefined);
  return (
    <>
      <Button icon={LogOut} onClick={() => setDialog("drain")}>
        {t("drain")}
      </Button>
      {state === "running" && (
        <Button icon={Pause} disabledReason={obstacle} onClick={() => setDialog("pause")}>
          {t("pause")}
        </Button>
      )}
      {(state === "running" || state === "paused") && (
        <Button icon={Square} disabledReason={obstacle} onClick={() => setDialog("stop")}>
          {t("stop")}
        </Button>
      )}
      {dialog === "drain" && <PlanDialog drain={id} onClose={close} />}
      {dialog && dialog !== "drain" && <HaltDialog id={id} action={dialog} onClose={close} />}
    </>
  );
}

function HaltDialog({ id, action, onClose }: { id: number; action: Halt; onClose: () => void }) {
  const t = useTranslations("brokers");
  const cluster = useClusterName();
  const halt = useAction((api) => api.brokers.control({ cluster, broker: id, action }), { onDone: onClose });
  return (
    <FormDialog
      danger
      title={t(`confirm.${action}`, { id: String(id) })}
      description={t(`confirmHints.${action}`)}
      submitLabel={t(`actions.${action}`)}
      action={halt}
      onClose={onClose}
    />
  );
}

/** The list of brokers has these too, since a stopped broker that holds no replicas has no page. */
export function HaltedNotices({ only }: { only?: number }) {
  return useEmbeddedBrokers()
    .filter(({ id }) => only === undefined || id === only)
    .map((broker) => <HaltedNotice key={broker.id} {...broker} />);
}

function HaltedNotice({ id, state }: EmbeddedBroker) {
  const t = useTranslations("brokers");
  const cluster = useClusterName();
  const obstacle = useOwnObstacle("admin");
  const start = useAction((api) => api.brokers.control({ cluster, broker: id, action: "start" }), {
    toastErrors: true,
  });
  if (state === "running") return null;
  const button = (
    <Button icon={Play} busy={start.isPending} disabledReason={obstacle} onClick={() => start.mutate()}>
      {t(state === "paused" ? "actions.resume" : "actions.start")}
    </Button>
  );
  return (
    <Notice tone="warning" action={button}>
      {t(`halted.${state}`, { id: String(id) })}
    </Notice>
  );
}
