"use client";

import { Crown } from "lucide-react";
import { useTranslations } from "next-intl";
import { BrokersPage } from "@/components/brokers/brokers-page";
import { useObstacle } from "@/components/connections/use-obstacle";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { Amount } from "@/components/ui/amount";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Stat, Stats } from "@/components/ui/stats";
import { useToast } from "@/components/ui/toast";
import { ToneIcon } from "@/components/ui/tone";
import type { Health, Troubles } from "@/lib/contract/health";
import { PartitionMap, TROUBLE_TONES } from "./partition-map";
import { healthRead } from "./reads";

export function HealthPage() {
  const t = useTranslations("health");
  const query = useLive(healthRead(useClusterName()));
  return (
    <BrokersPage actions={<ElectButton displaced={query.data?.troubles.notPreferred} />}>
      <Loaded query={query}>
        {(health) => (
          <>
            {health.missingBrokers.length > 0 && (
              <Notice tone="critical">
                {t("missing", { count: health.missingBrokers.length, ids: health.missingBrokers.join(", ") })}
              </Notice>
            )}
            <Stats>
              {(["offline", "underMinIsr", "underReplicated", "notPreferred"] as const).map((kind) => (
                <TroubleStat key={kind} kind={kind} count={health.troubles[kind]} />
              ))}
              <SkewStat kind="leaderSkew" skew={health.leaderSkew} />
              <SkewStat kind="diskSkew" skew={health.diskSkew} />
            </Stats>
            {health.racks.length > 0 && <Racks {...health} />}
            <PartitionMap />
          </>
        )}
      </Loaded>
    </BrokersPage>
  );
}

function TroubleStat({ kind, count }: { kind: keyof Troubles; count: number }) {
  const t = useTranslations("health");
  return (
    <Stat label={t(`troubles.${kind}`)} note={t(`meanings.${kind}`)}>
      <span className="flex items-center gap-1.5">
        <Amount value={count} />
        {count > 0 && <ToneIcon tone={TROUBLE_TONES[kind]} />}
      </span>
    </Stat>
  );
}

function SkewStat({ kind, skew }: { kind: "leaderSkew" | "diskSkew"; skew: Health["leaderSkew"] }) {
  const t = useTranslations("health");
  const note =
    skew && (Math.round(skew.aboveMean * 100) > 0 ? t("aboveMean", { id: String(skew.broker) }) : t("even"));
  return (
    <Stat label={t(kind)} note={note}>
      {skew ? t("percent", { share: skew.aboveMean }) : <Amount value={null} />}
    </Stat>
  );
}

function Racks({ racks, troubles }: Health) {
  const t = useTranslations("health");
  return (
    <Stats>
      <TroubleStat kind="sharedRack" count={troubles.sharedRack} />
      {racks.map(({ rack, brokers }) => (
        <Stat
          key={rack}
          label={rack === null ? t("noRack") : t("rack", { rack })}
          note={t("rackBrokers", { count: brokers.length })}
        >
          <span title={brokers.join(", ")}>{brokers.join(", ")}</span>
        </Stat>
      ))}
    </Stats>
  );
}

function ElectButton({ displaced }: { displaced: number | undefined }) {
  const t = useTranslations("health");
  const cluster = useClusterName();
  const toast = useToast();
  const obstacle = useObstacle("alterCluster");
  const elect = useAction((api) => api.health.electLeaders({ cluster }), {
    toastErrors: true,
    onDone: (outcome) => toast(t("elected", outcome), outcome.waiting > 0 ? "info" : undefined),
  });
  return (
    <Button
      icon={Crown}
      busy={elect.isPending}
      disabledReason={obstacle ?? (displaced ? undefined : t("allPreferred"))}
      onClick={() => elect.mutate()}
    >
      {t("elect")}
    </Button>
  );
}
