"use client";

import { useTranslations } from "next-intl";
import { useState } from "react";
import { ConfigEditor } from "@/components/configs/config-editor";
import { CONFIG_POLL_MS } from "@/components/configs/config-filter";
import { BROKER_SECTIONS } from "@/components/configs/sections";
import type { ConfigSubject } from "@/components/configs/subject";
import { useObstacle } from "@/components/connections/use-obstacle";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { Segmented } from "@/components/ui/segmented";
import type { ConfigScope } from "@/lib/contract/topics-configs";
import { brokerConfigsRead } from "./reads";

const SCOPES: ConfigScope[] = ["broker", "cluster"];

export function BrokerConfigs({ id: broker }: { id: number }) {
  const t = useTranslations();
  const cluster = useClusterName();
  const [scope, setScope] = useState<ConfigScope>("broker");
  const query = useLive(brokerConfigsRead(cluster, broker, scope), CONFIG_POLL_MS);
  const subject: ConfigSubject = {
    name: scope === "broker" ? t("brokers.name", { id: String(broker) }) : t("configs.allBrokers"),
    own: scope,
    obstacle: useObstacle("alterBrokerConfigs", {}, "admin"),
    sectioning: BROKER_SECTIONS,
    preview: (api, edit) => api.brokers.previewConfigs({ cluster, broker, scope, ...edit }),
    save: (api, edit) => api.brokers.updateConfigs({ cluster, broker, scope, ...edit }),
  };
  return (
    <Loaded query={query}>
      {({ items }) => (
        <ConfigEditor subject={subject} entries={items}>
          <div className="ml-auto flex items-center gap-2 text-muted">
            {t("configs.scope")}
            <Segmented
              label={t("configs.scope")}
              value={scope}
              options={SCOPES.map((value) => ({ value, label: t(`configs.scopes.${value}`) }))}
              onChange={setScope}
            />
          </div>
        </ConfigEditor>
      )}
    </Loaded>
  );
}
