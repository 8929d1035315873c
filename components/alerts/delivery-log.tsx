import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { Pager } from "@/components/table/pager";
import { type Column, Table } from "@/components/table/table";
import { Badge } from "@/components/ui/badge";
import { Card, CardNote } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import type { Delivery } from "@/lib/contract/alert-channels";
import { deliveriesRead, deliveryPageParams } from "./reads";

const TONES = { pending: "neutral", retrying: "warning", sent: "good", failed: "critical" } as const;

export function DeliveryLog() {
  const t = useTranslations("alertChannels");
  const [{ page }, setState] = useQueryStates(deliveryPageParams);
  const query = useLive(deliveriesRead(page));

  function outcomeCell({ state, error }: Delivery) {
    const outcome = state === "pending" && error ? "retrying" : state;
    return <Badge tone={TONES[outcome]}>{t(`states.${outcome}`)}</Badge>;
  }

  const titleCell = ({ title, state, error }: Delivery) => (
    <>
      <span title={title}>{title}</span>
      {state !== "sent" && <p className="wrap-anywhere whitespace-normal text-critical text-xs">{error}</p>}
    </>
  );

  const columns: Column<Delivery>[] = [
    { header: t("time"), cell: ({ createdAt }) => <Time value={createdAt} /> },
    { header: t("channel"), from: "medium", cell: ({ channelName }) => channelName },
    { header: t("notification"), grow: true, cell: titleCell },
    { header: t("attempts"), numeric: true, from: "medium", cell: ({ attempts }) => attempts },
    { header: t("outcome"), cell: outcomeCell },
  ];

  return (
    <Card title={t("log")} className="overflow-hidden">
      <Loaded query={query}>
        {({ items, total }) =>
          total === 0 ? (
            <CardNote>{t("noDeliveries")}</CardNote>
          ) : (
            <>
              <Table rows={items} rowKey={(delivery) => delivery.id} columns={columns} />
              <Pager page={page} total={total} onPage={(next) => setState({ page: next })} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
