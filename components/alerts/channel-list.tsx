"use client";

import { Send } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { type Column, Table } from "@/components/table/table";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { useToast } from "@/components/ui/toast";
import type { Channel } from "@/lib/contract/alert-channels";
import { AlertsPage } from "./alerts-page";
import { DeliveryLog } from "./delivery-log";
import { channelsRead } from "./reads";
import { RowActions } from "./row-actions";

const ChannelDialog = dynamic(() => import("./channel-dialog"), { ssr: false });

export function ChannelList() {
  const t = useTranslations("alertChannels");
  const tCommon = useTranslations("common");
  const query = useLive(channelsRead);
  const denial = useDenial({ role: "admin" });
  const [editing, setEditing] = useState<{ channel?: Channel }>();

  const columns: Column<Channel>[] = [
    {
      header: t("channel"),
      cell: ({ name }) => <span className="block max-w-72 truncate font-medium">{name}</span>,
    },
    { header: t("type"), cell: ({ type }) => <Badge>{t(`types.${type}`)}</Badge> },
    {
      header: t("destination"),
      grow: true,
      from: "medium",
      cell: ({ destination }) => <span className="text-muted">{destination}</span>,
    },
    {
      header: tCommon("actions"),
      hideHeader: true,
      cell: (channel) => (
        <RowActions
          subject="alertChannels"
          name={channel.name}
          disabledReason={denial}
          onEdit={() => setEditing({ channel })}
          remove={(api) => api.alertChannels.delete({ channel: channel.id })}
        >
          <TestButton channel={channel} disabledReason={denial} />
        </RowActions>
      ),
    },
  ];

  return (
    <AlertsPage add={{ label: t("add"), need: { role: "admin" }, onClick: () => setEditing({}) }}>
      <Card className="overflow-hidden">
        <Loaded query={query}>
          {({ items }) =>
            items.length > 0 ? (
              <>
                <Table rows={items} rowKey={(channel) => channel.id} columns={columns} />
                {items.every(({ type }) => type !== "heartbeat") && (
                  <p className="border-t px-4 py-2.5 text-faint text-xs">{t("noHeartbeat")}</p>
                )}
              </>
            ) : (
              <EmptyState icon={Send} title={t("none")}>
                {t("noneHint")}
              </EmptyState>
            )
          }
        </Loaded>
      </Card>
      <DeliveryLog />
      {editing && <ChannelDialog channel={editing.channel} onClose={() => setEditing(undefined)} />}
    </AlertsPage>
  );
}

function TestButton({
  channel: { id, name },
  disabledReason,
}: {
  channel: Channel;
  disabledReason: string | undefined;
}) {
  const t = useTranslations("alertChannels");
  const toast = useToast();
  const test = useAction((api) => api.alertChannels.test({ channel: id }), {
    toastErrors: true,
    onDone: ({ state, error }) =>
      state === "sent"
        ? toast(t("testSent", { name }))
        : toast(t("testFailed", { name, error: error ?? "" }), "critical"),
  });
  return (
    <Button
      variant="ghost"
      icon={Send}
      label={t("testChannel", { name })}
      busy={test.isPending}
      disabledReason={disabledReason}
      onClick={() => test.mutate()}
    >
      {t("test")}
    </Button>
  );
}
