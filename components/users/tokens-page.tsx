"use client";

import { KeyRound, Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useLive } from "@/components/data/use-live";
import { useCommand } from "@/components/palette/use-command";
import { SettingsPage } from "@/components/shell/settings-page";
import { ListCard } from "@/components/table/list-card";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";
import { RICH_TAGS } from "@/components/ui/rich-text";
import { Time } from "@/components/ui/time";
import type { Token } from "@/lib/contract/tokens";
import { ConfirmButton } from "./confirm-button";
import { GrantSummary } from "./grant-summary";
import { POLL_MS, tokenListParams, tokensRead } from "./reads";
import { TokenDialog } from "./token-dialog";

export function TokensPage() {
  const t = useTranslations("tokens");
  const tAll = useTranslations();
  const [state, setState] = useQueryStates(tokenListParams);
  const query = useLive(tokensRead(state), POLL_MS);
  const [adding, setAdding] = useState(false);
  useCommand("add", undefined, () => setAdding(true));
  const [secret, setSecret] = useState<string>();

  const expiry = ({ expiresAt }: Token) => {
    if (expiresAt === null) return <span className="text-faint">{t("never")}</span>;
    if (expiresAt < query.dataUpdatedAt) return <Badge tone="warning">{t("expired")}</Badge>;
    return <Time value={expiresAt} style="day" />;
  };
  const revoke = ({ id, name }: Token) => (
    <span className="-mr-2 flex justify-end">
      <ConfirmButton
        icon={Trash2}
        label={t("revoke", { name })}
        description={t("revokeHint")}
        submitLabel={t("revokeSubmit")}
        success={t("revoked")}
        run={(api) => api.tokens.revoke({ token: id })}
      />
    </span>
  );

  return (
    <SettingsPage
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          {t("add")}
        </Button>
      }
    >
      {secret && (
        <Card title={t("made")} actions={<Button onClick={() => setSecret(undefined)}>{t("hide")}</Button>}>
          <div className="space-y-2 px-4 pb-4">
            <CodeBlock code={secret} />
            <p className="text-muted">{t.rich("madeHint", RICH_TAGS)}</p>
          </div>
        </Card>
      )}
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("search")}
        countLabel={(count) => t("count", { count })}
        empty={
          <EmptyState icon={KeyRound} title={t("none")}>
            {t("noneHint")}
          </EmptyState>
        }
        rowKey={({ id }) => id}
        columns={[
          {
            header: t("name"),
            sort: "name",
            cell: ({ name }) => <span className="font-medium">{name}</span>,
          },
          {
            header: t("owner"),
            from: "medium",
            cell: ({ owner }) => owner ?? <span className="text-faint">{t("commandLine")}</span>,
          },
          {
            header: t("atMost"),
            meaning: t("dialogHint"),
            grow: true,
            cell: ({ grants }) => <GrantSummary grants={grants} />,
          },
          {
            header: t("created"),
            sort: "createdAt",
            from: "wide",
            cell: ({ createdAt }) => <Time value={createdAt} style="day" />,
          },
          {
            header: t("used"),
            from: "wide",
            cell: ({ usedAt }) => (usedAt ? <Time value={usedAt} style="dayMinute" /> : "–"),
          },
          { header: t("expires"), sort: "expiresAt", from: "medium", cell: expiry },
          { header: tAll("common.actions"), hideHeader: true, cell: revoke },
        ]}
      />
      {adding && <TokenDialog onMade={setSecret} onClose={() => setAdding(false)} />}
    </SettingsPage>
  );
}
