"use client";

import { Import, Plus } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useCommand } from "@/components/palette/use-command";
import { Page } from "@/components/shell/page";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { Connection } from "@/lib/contract/connections";
import type { EfakImport } from "@/lib/contract/import-efak";
import { ClusterTable } from "./cluster-table";
import type { Subject } from "./connection-dialog";
import { EfakCard } from "./efak-card";
import { connectionsRead } from "./reads";
import { TestOutcome } from "./test-outcome";

const ConnectionDialog = dynamic(() => import("./connection-dialog"), { ssr: false });
const EfakDialog = dynamic(() => import("./efak-dialog"), { ssr: false });

export function ClustersPage() {
  const t = useTranslations();
  const denial = useDenial({ role: "admin" });
  const [editing, setEditing] = useState<Subject>();
  const [importing, setImporting] = useState(false);
  const [efak, setEfak] = useState<EfakImport>();
  useCommand("add", denial, () => setEditing({}));
  const actions = (
    <>
      <Button
        icon={Import}
        label={t("connections.efak.action")}
        disabledReason={denial}
        onClick={() => setImporting(true)}
      >
        <span className="max-sm:hidden">{t("connections.efak.action")}</span>
      </Button>
      <Button variant="primary" icon={Plus} disabledReason={denial} onClick={() => setEditing({})}>
        {t("connections.add")}
      </Button>
    </>
  );
  return (
    <Page title={t("shell.clusters")} actions={actions}>
      {denial ? (
        <Card className="overflow-hidden">
          <ClusterTable />
        </Card>
      ) : (
        <Managed onEdit={(saved) => setEditing({ saved })} />
      )}
      {efak && (
        <EfakCard
          found={efak}
          onComplete={(start) => setEditing({ start })}
          onClose={() => setEfak(undefined)}
        />
      )}
      {importing && <EfakDialog onImport={setEfak} onClose={() => setImporting(false)} />}
      {editing && <ConnectionDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}

function Managed({ onEdit }: { onEdit: (saved: Connection) => void }) {
  const t = useTranslations("connections");
  const query = useLive(connectionsRead);
  const test = useAction((api, cluster: string) => api.connections.test({ cluster }), { toastErrors: true });
  const testing = test.isPending ? test.variables : undefined;
  return (
    <>
      <Card className="overflow-hidden">
        <Loaded query={query}>
          {({ items }) => (
            <ClusterTable connections={items} testing={testing} onTest={test.mutate} onEdit={onEdit} />
          )}
        </Loaded>
      </Card>
      {test.data && (
        <Card title={t("testOf", { name: test.variables })}>
          <div className="space-y-2 px-4 pb-4">
            <TestOutcome result={test.data} />
          </div>
        </Card>
      )}
    </>
  );
}
