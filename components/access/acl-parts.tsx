import { useTranslations } from "next-intl";
import { PreviewTable } from "@/components/table/preview-table";
import { Badge } from "@/components/ui/badge";
import { RICH_TAGS } from "@/components/ui/rich-text";
import type { AclGrant, AclOperation } from "@/lib/contract/acls-rules";

type Resource = Omit<AclGrant, "operations">;

export const resourceKey = ({ resourceType, patternType, resourceName }: Resource) =>
  `${resourceType} ${patternType} ${resourceName}`;

export function ResourceText({ resourceType: type, patternType, resourceName: name }: Resource) {
  const t = useTranslations("acls");
  const pattern = patternType === "Prefixed" ? "prefixed" : name === "*" ? "every" : "named";
  return (
    <span className="wrap-anywhere whitespace-normal text-muted">
      {type === "Cluster"
        ? t("theCluster")
        : t.rich(`patterns.${pattern}`, { kind: t(`kinds.${type}`), name, ...RICH_TAGS })}
    </span>
  );
}

export function Operations({ names, denied }: { names: AclOperation[]; denied?: boolean }) {
  return (
    <span className="flex w-max max-w-56 flex-wrap gap-1 py-1 @4xl:max-w-md">
      {names.map((name) => (
        <Badge key={name} tone={denied ? "critical" : "neutral"}>
          {name}
        </Badge>
      ))}
    </span>
  );
}

export function GrantTable({ grants, denied }: { grants: AclGrant[]; denied: boolean }) {
  const t = useTranslations("acls");
  return (
    <PreviewTable
      rows={[...grants.entries()]}
      rowKey={([index]) => index}
      columns={[
        { header: t("resource"), grow: true, cell: ([, grant]) => <ResourceText {...grant} /> },
        {
          header: t(denied ? "denied" : "allowed"),
          cell: ([, grant]) => <Operations names={grant.operations} denied={denied} />,
        },
      ]}
    />
  );
}
