"use client";

import { Braces, Plus } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { ServiceMissing } from "@/components/connections/service-missing";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { useLive } from "@/components/data/use-live";
import { NameLink } from "@/components/shell/name-link";
import { Page } from "@/components/shell/page";
import { useClusterName } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import type { Column } from "@/components/table/table";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { SubjectRow } from "@/lib/contract/schemas";
import { CompatibilityDialog } from "./compatibility-dialog";
import { SCHEMA_POLL_MS, subjectListParams, subjectsRead } from "./reads";

const RegisterDialog = dynamic(() => import("./register-dialog"), { ssr: false });

function useColumns(): Column<SubjectRow, "name">[] {
  const t = useTranslations("schemas");
  return [
    {
      header: t("subject"),
      sort: "name",
      grow: true,
      cell: ({ name }) => <NameLink kind="subject" name={name} />,
    },
    {
      header: t("topic"),
      from: "wide",
      cell: ({ topic }) => topic && <NameLink kind="topic" name={topic} />,
    },
    { header: t("type"), cell: ({ type }) => <Badge>{t(`types.${type}`)}</Badge> },
    {
      header: t("compatibility.title"),
      from: "medium",
      cell: ({ compatibility, inherited }) => (
        <span
          title={t(`compatibility.${inherited ? "inherited" : "own"}`)}
          className={inherited ? "text-muted" : ""}
        >
          {t(`compatibility.levels.${compatibility}`)}
        </span>
      ),
    },
    { header: t("version"), numeric: true, cell: ({ version }) => version },
    { header: t("id"), meaning: t("idMeaning"), numeric: true, from: "medium", cell: ({ id }) => id },
  ];
}

export function SubjectList() {
  const t = useTranslations("schemas");
  const title = useTranslations("shell")("schemas");
  const [state, setState] = useQueryStates(subjectListParams);
  const query = useLive(subjectsRead(useClusterName(), state), SCHEMA_POLL_MS);
  const [open, setOpen] = useState<"register" | "compatibility">();
  const close = () => setOpen(undefined);
  const registerObstacle = useOwnObstacle("operator", { anyPart: true });
  const levelObstacle = useOwnObstacle("operator");
  const columns = useColumns();
  const { registryUrl, defaultCompatibility: level } = query.data ?? {};
  if (registryUrl === null) return <ServiceMissing subject="schemas" title={title} icon={Braces} />;

  return (
    <Page
      title={title}
      actions={
        <Button
          variant="primary"
          icon={Plus}
          disabledReason={registerObstacle}
          onClick={() => setOpen("register")}
        >
          {t("register.action")}
        </Button>
      }
    >
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("search")}
        countLabel={(count) => t("count", { count })}
        filters={
          level && (
            <Button variant="ghost" disabledReason={levelObstacle} onClick={() => setOpen("compatibility")}>
              {t("compatibility.defaultButton", { level: t(`compatibility.levels.${level}`) })}
            </Button>
          )
        }
        empty={
          <EmptyState icon={Braces} title={t("none")}>
            {t("noneHint", { url: registryUrl ?? "" })}
          </EmptyState>
        }
        rowKey={({ name }) => name}
        columns={columns}
      />
      {open === "register" && <RegisterDialog onClose={close} />}
      {open === "compatibility" && level && <CompatibilityDialog level={level} onClose={close} />}
    </Page>
  );
}
