import { ChevronDown, Eraser, History, SquareTerminal } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { useClusterName, useWorkspace } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";

const KEPT = 30;

/** The queries that this user ran on this cluster, newest first. They stay in the browser. */
export function useHistory() {
  const key = JSON.stringify(["sql", useWorkspace().session.name, useClusterName()]);
  const [queries, setQueries] = useState<string[]>([]);
  useEffect(() => setQueries(stored(key)), [key]);
  function keep(next: string[]) {
    localStorage.setItem(key, JSON.stringify(next));
    setQueries(next);
  }
  return {
    queries,
    add: (sql: string) => keep([...new Set([sql, ...stored(key)])].slice(0, KEPT)),
    clear: () => keep([]),
  };
}

const stored = (key: string): string[] => JSON.parse(localStorage.getItem(key) ?? "[]");

interface HistoryMenuProps {
  history: ReturnType<typeof useHistory>;
  onPick: (sql: string) => void;
}

export function HistoryMenu({ history: { queries, clear }, onPick }: HistoryMenuProps) {
  const t = useTranslations("sql");
  const trigger = (
    <Button icon={History} variant="ghost">
      {t("history")}
      <ChevronDown className="-mr-1 text-faint" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {queries.map((sql) => (
        <MenuItem key={sql} icon={SquareTerminal} onSelect={() => onPick(sql)}>
          <span title={sql} className="wrap-anywhere line-clamp-2 font-mono text-xs">
            {sql}
          </span>
        </MenuItem>
      ))}
      {queries.length > 0 && <MenuSeparator />}
      <MenuItem
        icon={Eraser}
        disabledReason={queries.length > 0 ? undefined : t("noHistory")}
        onSelect={clear}
      >
        {t("clearHistory")}
      </MenuItem>
    </Menu>
  );
}
