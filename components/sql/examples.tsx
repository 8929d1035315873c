import { SquareTerminal } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/field";
import { asTable } from "./completion";

const LAST_HOUR = "WHERE timestamp > now() - INTERVAL 1 HOUR";

const EXAMPLES = {
  recent: (table: string) => `SELECT *\nFROM ${table}\n${LAST_HOUR}\nORDER BY timestamp DESC\nLIMIT 100`,
  perMinute: (table: string) =>
    `SELECT time_bucket(INTERVAL 1 MINUTE, timestamp) AS minute, count(*) AS messages\nFROM ${table}\n${LAST_HOUR}\nGROUP BY minute\nORDER BY minute`,
  keys: (table: string) =>
    `SELECT key, count(*) AS messages\nFROM ${table}\nGROUP BY key\nORDER BY messages DESC\nLIMIT 20`,
  fields: (table: string) =>
    `SELECT field, count(*) AS messages\nFROM ${table}, unnest(json_keys(try_cast(value AS JSON))) AS keys(field)\nGROUP BY field\nORDER BY messages DESC`,
};

/** Stands in for a result until the first query. */
export function Examples({ topics, onPick }: { topics: string[]; onPick: (sql: string) => void }) {
  const t = useTranslations("sql");
  const [chosen, setChosen] = useState<string>();
  // Names such as _schemas sort first, and are rarely what someone wants to ask about.
  const topic = chosen ?? topics.find((name) => !name.startsWith("_")) ?? topics[0];
  return (
    <Card>
      <EmptyState icon={SquareTerminal} title={t("start")}>
        {topic === undefined ? t("noTopics") : t("startHint")}
      </EmptyState>
      {topic !== undefined && (
        <div className="-mt-5 flex flex-wrap justify-center gap-2 px-4 pb-10">
          <Select
            aria-label={t("exampleTopic")}
            className="w-52"
            value={topic}
            options={topics.map((name) => ({ value: name, label: name }))}
            onChange={setChosen}
          />
          {Object.entries(EXAMPLES).map(([name, write]) => (
            <Button key={name} onClick={() => onPick(write(asTable(topic)))}>
              {t(`examples.${name as keyof typeof EXAMPLES}`)}
            </Button>
          ))}
        </div>
      )}
    </Card>
  );
}
