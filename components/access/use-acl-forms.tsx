import { useTranslations } from "next-intl";
import { useState } from "react";
import { CheckboxGroup, SelectField, TextField } from "@/components/ui/field";
import {
  ACL_RESOURCES,
  type AclGrant,
  type AclOperation,
  type AclPreset,
  type AclResource,
  CLUSTER_RESOURCE_NAME,
  grantOn,
  grantsOf,
  OPERATIONS_ON,
} from "@/lib/contract/acls-rules";

// Each form gives its fields, and once they are complete, what they grant.

const namesIn = (text: string) => text.split(/[\s,]+/).filter(Boolean);

export function usePresetForm(preset: AclPreset["preset"]) {
  const t = useTranslations("acls.fields");
  const [typed, setTyped] = useState({ topics: "", group: "", transactionalId: "", outputTopics: "" });
  const bind = (name: keyof typeof typed) => ({
    value: typed[name],
    onChange: (text: string) => setTyped({ ...typed, [name]: text }),
  });
  const wanted = {
    preset,
    topics: namesIn(typed.topics),
    group: typed.group.trim(),
    transactionalId: typed.transactionalId.trim(),
    outputTopics: namesIn(typed.outputTopics),
  };
  const isComplete = wanted.topics.length > 0 && (preset === "producer" || wanted.group !== "");
  const fields = (
    <>
      <TextField
        label={t(preset === "streams" ? "inputTopics" : "topics")}
        hint={t("topicsHint")}
        {...bind("topics")}
      />
      {preset === "producer" ? (
        <TextField
          label={t("transactionalId")}
          hint={t("transactionalIdHint")}
          {...bind("transactionalId")}
        />
      ) : (
        <TextField label={t(preset === "streams" ? "applicationId" : "group")} {...bind("group")} />
      )}
      {preset === "streams" && <TextField label={t("outputTopics")} {...bind("outputTopics")} />}
    </>
  );
  return { fields, grants: isComplete ? grantsOf(wanted) : [], permission: "Allow" as const };
}

export function useCustomForm() {
  const t = useTranslations("acls");
  const [permission, setPermission] = useState<"Allow" | "Deny">("Allow");
  const [type, setType] = useState<AclResource>("Topic");
  const [typed, setTyped] = useState("");
  const [ticked, setTicked] = useState<AclOperation[]>([]);
  const offered: AclOperation[] = ["All", ...OPERATIONS_ON[type]];
  const operations = offered.filter((operation) => ticked.includes(operation));
  const name = type === "Cluster" ? CLUSTER_RESOURCE_NAME : typed.trim();
  const grants: AclGrant[] = name && operations.length > 0 ? [grantOn(type, name, operations)] : [];
  const fields = (
    <>
      <SelectField
        label={t("permission")}
        value={permission}
        options={(["Allow", "Deny"] as const).map((value) => ({ value, label: t(`permissions.${value}`) }))}
        onChange={setPermission}
      />
      <SelectField
        label={t("resource")}
        value={type}
        options={ACL_RESOURCES.map((value) => ({ value, label: t(`kinds.${value}`) }))}
        onChange={setType}
      />
      {type !== "Cluster" && (
        <TextField label={t("fields.name")} hint={t("fields.nameHint")} value={typed} onChange={setTyped} />
      )}
      <div className="col-span-full">
        <CheckboxGroup
          label={t("operations")}
          values={operations}
          options={offered.map((value) => ({ value, label: value }))}
          onChange={setTicked}
        />
      </div>
    </>
  );
  return { fields, grants, permission };
}
