import { Pencil, Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { Table } from "@/components/table/table";
import { Button } from "@/components/ui/button";
import { Card, CardNote } from "@/components/ui/card";
import { RICH_TAGS } from "@/components/ui/rich-text";
import type { Mapping } from "@/lib/contract/users";
import { ConfirmButton } from "./confirm-button";
import { GrantSummary } from "./grant-summary";
import { MappingDialog } from "./mapping-dialog";
import { mappingsRead, methodsRead, POLL_MS } from "./reads";

export function MappingCard() {
  const t = useTranslations("users");
  const tCommon = useTranslations("common");
  const query = useLive(mappingsRead, POLL_MS);
  const methods = useLive(methodsRead, false).data;
  const directories = (["oidc", "ldap"] as const).filter((source) => methods?.[source]);
  const [editing, setEditing] = useState<Mapping | "new">();
  const add = (
    <Button
      icon={Plus}
      disabledReason={directories.length === 0 ? t("mappings.notSetUp") : undefined}
      onClick={() => setEditing("new")}
    >
      {t("mappings.add")}
    </Button>
  );
  const actions = (mapping: Mapping) => (
    <span className="-mr-2 flex justify-end">
      <Button
        variant="ghost"
        icon={Pencil}
        label={t("mappings.edit", { name: mapping.name })}
        onClick={() => setEditing(mapping)}
      />
      <ConfirmButton
        icon={Trash2}
        label={t("mappings.delete", { name: mapping.name })}
        description={t("mappings.deleteHint")}
        submitLabel={t("mappings.deleteSubmit")}
        success={t("mappings.deleted")}
        run={(api) => api.users.deleteMapping({ source: mapping.source, mapping: mapping.name })}
      />
    </span>
  );
  return (
    <Card title={t("mappings.title")} hint={t("mappings.hint")} actions={add} className="overflow-hidden">
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <CardNote>
              {t.rich(directories.length > 0 ? "mappings.none" : "mappings.howTo", RICH_TAGS)}
            </CardNote>
          ) : (
            <Table
              rows={items}
              rowKey={({ source, name }) => `${source} ${name}`}
              columns={[
                {
                  header: t("mappings.group"),
                  cell: ({ name }) => <span className="font-medium">{name}</span>,
                },
                {
                  header: t("mappings.directory"),
                  from: "medium",
                  cell: ({ source }) => t(`sources.${source}`),
                },
                { header: t("access"), grow: true, cell: ({ grants }) => <GrantSummary grants={grants} /> },
                { header: tCommon("actions"), hideHeader: true, cell: actions },
              ]}
            />
          )
        }
      </Loaded>
      {editing && (
        <MappingDialog
          mapping={editing === "new" ? undefined : editing}
          directories={directories}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Card>
  );
}
