import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Layers, Server, Users } from "lucide-react";
import { useTranslations } from "next-intl";
import { useAccess } from "@/components/account/use-access";
import { StatusBadge } from "@/components/groups/status";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { api } from "@/lib/contract/client";
import { MAX_PAGE_SIZE } from "@/lib/contract/limits";
import { matching, type Question, type Section } from "./entry";

const SHOWN = 8;

/** The cluster's topics, groups and brokers that match. The server searches, within the user's grants. */
export function useNames(search: string, question: Question | undefined) {
  const t = useTranslations();
  const access = useAccess();
  const cluster = useClusterName();
  const paths = usePaths();
  const enabled = cluster !== "" && (search !== "" || question !== undefined);

  const query = useQuery({
    queryKey: ["palette", cluster, search, question?.kind],
    enabled,
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: ({ signal }) => {
      const input = { cluster, search, pageSize: SHOWN, sort: search ? "relevance" : "name" } as const;
      return Promise.all([
        question?.kind === "group"
          ? null
          : api.topics.list({ ...input, internal: search !== "" }, { signal }),
        question?.kind === "topic" ? null : api.groups.list(input, { signal }),
      ]);
    },
  });
  const brokers = useQuery({
    queryKey: ["palette", cluster],
    enabled: cluster !== "" && access.allows({ cluster }),
    queryFn: ({ signal }) => api.brokers.list({ cluster, pageSize: MAX_PAGE_SIZE }, { signal }),
  });

  const [topics, groups] = query.data ?? [];
  const may = (about: { topic: string } | { group: string }) =>
    access.allows({ cluster, ...question?.need, ...about });
  const sections: Section[] = [];
  if (enabled && topics && question?.kind !== "group") {
    const entries = topics.items
      .filter(({ name }) => may({ topic: name }))
      .map(({ name, partitionCount }) => ({
        id: `topic ${name}`,
        label: name,
        icon: Layers,
        note: t("overview.partitions", { count: partitionCount }),
        href: (question?.pathOf ?? paths.topic)(name),
      }));
    sections.push({ heading: t("shell.topics"), entries, more: topics.total - topics.items.length });
  }
  if (enabled && groups && question?.kind !== "topic") {
    const entries = groups.items
      .filter(({ name }) => may({ group: name }))
      .map(({ name, status, reason }) => ({
        id: `group ${encodeURIComponent(name)}`,
        label: name,
        icon: Users,
        note: <StatusBadge status={status} reason={reason} />,
        href: (question?.pathOf ?? paths.group)(name),
      }));
    sections.push({ heading: t("shell.groups"), entries, more: groups.total - groups.items.length });
  }
  if (enabled && brokers.data && !question) {
    const all = brokers.data.items.map(({ id, host }) => ({
      id: `broker ${id} ${host ?? ""}`,
      label: t("brokers.name", { id: String(id) }),
      icon: Server,
      note: host,
      href: paths.broker(id),
    }));
    sections.push({ heading: t("shell.brokers"), entries: matching(all, search) });
  }

  const searching = enabled && (query.isPending || query.isPlaceholderData || brokers.isLoading);
  return { sections, searching, error: enabled ? query.error : null };
}
