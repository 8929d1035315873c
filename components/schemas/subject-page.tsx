"use client";

import { Plus, ShieldCheck, Trash2 } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { NameLink } from "@/components/shell/name-link";
import { Page } from "@/components/shell/page";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { ButtonMenu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { Stat, Stats } from "@/components/ui/stats";
import { topicOfSubject } from "@/lib/contract/schema-types";
import type { SubjectDetail } from "@/lib/contract/schemas";
import { CompatibilityDialog } from "./compatibility-dialog";
import { DeleteDialog } from "./delete-dialog";
import { SCHEMA_POLL_MS, subjectParams, subjectRead } from "./reads";
import { SchemaCard } from "./schema-card";

const RegisterDialog = dynamic(() => import("./register-dialog"), { ssr: false });

export function SubjectPage({ name }: { name: string }) {
  const t = useTranslations("schemas");
  const tShell = useTranslations("shell");
  const paths = usePaths();
  const [{ version }] = useQueryStates(subjectParams);
  const query = useLive(subjectRead(useClusterName(), name, version), SCHEMA_POLL_MS);
  return (
    <Page
      title={name}
      parent={{ href: paths.schemas, label: tShell("schemas") }}
      badges={query.data && <Badge>{t(`types.${query.data.type}`)}</Badge>}
      actions={query.data && <SubjectActions subject={query.data} />}
    >
      <Loaded query={query}>
        {(subject) => (
          <>
            {subject.problem && (
              <Notice tone="warning" title={t("unusable")}>
                {subject.problem}
              </Notice>
            )}
            <Stats>
              <Stat label={t("version")} note={t("ofVersions", { count: subject.versions.length })}>
                {subject.version}
              </Stat>
              <Stat label={t("id")} meaning={t("idMeaning")}>
                {subject.id}
              </Stat>
              <Stat
                label={t("compatibility.title")}
                meaning={t(`compatibility.meanings.${subject.compatibility}`)}
                note={t(`compatibility.${subject.inherited ? "inherited" : "own"}`)}
              >
                {t(`compatibility.levels.${subject.compatibility}`)}
              </Stat>
              {subject.topic && (
                <Stat label={t("topic")}>
                  <NameLink kind="topic" name={subject.topic} />
                </Stat>
              )}
            </Stats>
            <SchemaCard subject={subject} />
            <Related title={t("references")} items={subject.references} />
            <Related title={t("referencedBy")} items={subject.referencedBy} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

interface RelatedProps {
  title: string;
  items: { subject: string; version: number; name?: string }[];
}

function Related({ title, items }: RelatedProps) {
  const t = useTranslations("schemas");
  const paths = usePaths();
  if (items.length === 0) return null;
  return (
    <Card title={title}>
      <ul>
        {items.map(({ subject, version, name }) => (
          <li
            key={`${name} ${subject} ${version}`}
            className="wrap-anywhere flex flex-wrap gap-x-3 border-t px-4 py-2"
          >
            <Link href={`${paths.subject(subject)}?version=${version}`} className="link font-medium">
              {subject}
            </Link>
            <span className="text-muted">{t("versionNumber", { version })}</span>
            <code className="ml-auto text-faint text-xs">{name}</code>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function SubjectActions({ subject }: { subject: SubjectDetail }) {
  const t = useTranslations("schemas");
  const tCommon = useTranslations("common");
  const { name, version, versions, inherited, compatibility } = subject;
  const [open, setOpen] = useState<"register" | "compatibility" | "version" | "subject">();
  const close = () => setOpen(undefined);
  const obstacle = useOwnObstacle("operator", { topic: topicOfSubject(name) });
  const opens = (dialog: typeof open) => ({ disabledReason: obstacle, onSelect: () => setOpen(dialog) });
  return (
    <>
      <ButtonMenu label={tCommon("actions")}>
        <MenuItem icon={ShieldCheck} {...opens("compatibility")}>
          {t("compatibility.action")}
        </MenuItem>
        <MenuSeparator />
        {versions.length > 1 && (
          <MenuItem icon={Trash2} danger {...opens("version")}>
            {t("delete.version", { version })}
          </MenuItem>
        )}
        <MenuItem icon={Trash2} danger {...opens("subject")}>
          {t("delete.subject")}
        </MenuItem>
      </ButtonMenu>
      <Button variant="primary" icon={Plus} disabledReason={obstacle} onClick={() => setOpen("register")}>
        {t("register.next")}
      </Button>
      {open === "register" && <RegisterDialog base={subject} onClose={close} />}
      {open === "compatibility" && (
        <CompatibilityDialog subject={name} level={inherited ? "" : compatibility} onClose={close} />
      )}
      {(open === "version" || open === "subject") && (
        <DeleteDialog subject={name} version={open === "version" ? version : undefined} onClose={close} />
      )}
    </>
  );
}
