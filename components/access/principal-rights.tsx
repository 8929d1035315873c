import { useTranslations } from "next-intl";
import { Loaded } from "@/components/data/loaded";
import { read } from "@/components/data/read";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { LocalTable } from "@/components/table/local-table";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { asPrincipal } from "@/lib/contract/acls-rules";
import { Operations, ResourceText, resourceKey } from "./acl-parts";
import { ACCESS_POLL_MS } from "./reads";

interface PrincipalRightsProps {
  principal: string;
  onChange: (principal: string) => void;
}

export function PrincipalRights({ principal, onChange }: PrincipalRightsProps) {
  const t = useTranslations("acls");
  const form = (
    <form
      className="flex gap-2"
      action={(fields) => onChange(asPrincipal(String(fields.get("principal"))) ?? "")}
    >
      <Input
        key={principal}
        name="principal"
        aria-label={t("principalToCheck")}
        placeholder="User:alice"
        defaultValue={principal}
      />
      <Button type="submit">{t("check")}</Button>
    </form>
  );
  return (
    <Card title={t("rights")} actions={form} className="overflow-hidden">
      {principal && <Rights key={principal} principal={principal} />}
    </Card>
  );
}

function Rights({ principal }: { principal: string }) {
  const t = useTranslations("acls");
  const query = useLive(read("acls", "rights", { cluster: useClusterName(), principal }), ACCESS_POLL_MS);
  return (
    <Loaded query={query}>
      {({ items }) => (
        <div className="border-t">
          {items.length === 0 ? (
            <p className="px-4 py-6 text-center text-muted">{t("noRights", { principal })}</p>
          ) : (
            <LocalTable
              name="rights"
              rows={items}
              rowKey={(right) => `${right.host} ${resourceKey(right)}`}
              sorters={{ resource: resourceKey }}
              defaultSort="resource"
              columns={[
                { header: t("resource"), grow: true, cell: (right) => <ResourceText {...right} /> },
                { header: t("allowed"), cell: (right) => <Operations names={right.allowed} /> },
                { header: t("denied"), cell: (right) => <Operations names={right.denied} denied /> },
                { header: t("host"), cell: ({ host }) => (host === "*" ? t("anyHost") : host) },
              ]}
            />
          )}
          <p className="border-t px-4 py-2 text-faint text-xs">{t("rightsNote")}</p>
        </div>
      )}
    </Loaded>
  );
}
