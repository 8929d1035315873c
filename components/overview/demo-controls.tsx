import { ChevronDown, FlaskConical, Pause, Play, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useObstacle } from "@/components/connections/use-obstacle";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { DemoState } from "@/lib/contract/demo";

function useTraffic() {
  const cluster = useClusterName();
  return useAction((api, verb: "start" | "stop") => api.demo[verb]({ cluster }), { toastErrors: true });
}

export function DemoOffer() {
  const t = useTranslations("demo");
  const traffic = useTraffic();
  return (
    <Card title={t("title")} className="flex flex-col">
      <div className="flex flex-1 flex-col items-start justify-between gap-3 px-4 pb-4">
        <p className="text-muted">{t("pitch")}</p>
        <Button
          variant="primary"
          icon={Play}
          busy={traffic.isPending}
          disabledReason={useObstacle("createTopic")}
          onClick={() => traffic.mutate("start")}
        >
          {t("start")}
        </Button>
      </div>
    </Card>
  );
}

export function DemoMenu({ demo }: { demo: DemoState }) {
  const t = useTranslations("demo");
  const traffic = useTraffic();
  const obstacle = useObstacle("createTopic");
  const [removing, setRemoving] = useState(false);
  const running = demo.state === "running";
  const trigger = (
    <Button icon={FlaskConical} busy={traffic.isPending}>
      {t(running ? "running" : "stopped")}
      <ChevronDown className="-mr-1 text-faint" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem
          icon={running ? Pause : Play}
          disabledReason={obstacle}
          onSelect={() => traffic.mutate(running ? "stop" : "start")}
        >
          {t(running ? "stop" : "resume")}
        </MenuItem>
        <MenuItem icon={Trash2} danger disabledReason={obstacle} onSelect={() => setRemoving(true)}>
          {t("remove")}
        </MenuItem>
      </Menu>
      {removing && <RemoveDialog demo={demo} onClose={() => setRemoving(false)} />}
    </>
  );
}

function RemoveDialog({ demo, onClose }: { demo: DemoState; onClose: () => void }) {
  const t = useTranslations();
  const cluster = useClusterName();
  const remove = useAction((api) => api.demo.remove({ cluster }), {
    success: t("demo.removed"),
    onDone: onClose,
  });
  return (
    <FormDialog
      danger
      title={t("demo.remove")}
      description={t("demo.removeHint")}
      submitLabel={t("demo.remove")}
      action={remove}
      onClose={onClose}
    >
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-2 rounded-md border bg-subtle p-3">
        <dt className="text-muted">{t("shell.topics")}</dt>
        <dd>{demo.topics.join(", ")}</dd>
        <dt className="text-muted">{t("shell.groups")}</dt>
        <dd>{demo.groups.join(", ")}</dd>
      </dl>
    </FormDialog>
  );
}
