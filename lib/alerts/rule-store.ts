import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { DEFAULT_RULE_NAMES as NAMES } from "@/lib/contract/alert-defaults";
import { type Rule, type RuleDefinition, ruleDefinition } from "@/lib/contract/alert-rules";
import { RULE_TYPES } from "@/lib/contract/alert-types";
import { refusal } from "@/lib/contract/errors";
import type { Database } from "@/lib/db/database";
import { unlessExists } from "@/lib/db/errors";

const MAX_RULES = 1000;

/** The rules about one outage share a duration, so that they fire together and go out in one notification. */
const KAFKA_RULES: z.input<typeof ruleDefinition>[] = [
  { name: NAMES.clusterUnreachable, type: "cluster-unreachable", severity: "critical" },
  { name: NAMES.brokerDown, type: "broker-down", severity: "critical" },
  { name: NAMES.offline, type: "offline-partitions", severity: "critical" },
  { name: NAMES.underReplicated, type: "under-replicated" },
  { name: NAMES.diskFull, type: "disk-use", threshold: 90, durationSeconds: 300 },
  { name: NAMES.dataLoss, type: "data-loss", threshold: 3600, severity: "critical" },
  { name: NAMES.stuck, type: "status", statuses: ["stalled", "blocked", "ahead-of-log"] },
  { name: NAMES.behind, type: "time-lag", threshold: 900, durationSeconds: 300 },
];
const CONNECT_RULES: typeof KAFKA_RULES = [
  { name: NAMES.connectorFailed, type: "connector-failed", severity: "critical", durationSeconds: 0 },
  { name: NAMES.connectUnreachable, type: "connect-unreachable", severity: "critical" },
];
/** By the milestone that says a database has had them. */
const DEFAULT_RULES = { "default-rules": KAFKA_RULES, "default-connect-rules": CONNECT_RULES };
/** Kafka's console consumer leaves such a group behind each time that it runs. */
const WITHOUT_CONSOLE_GROUPS = "*, !console-consumer-*";

const rowOf = (definition: RuleDefinition, createdAt = Date.now()) => ({
  id: randomUUID(),
  createdAt,
  definition: JSON.stringify(definition),
});

export class RuleStore {
  constructor(private readonly database: Database) {}

  /** Once in a database's life, so that a default which was deleted stays deleted. */
  async addDefaultsOnce() {
    let place = 0;
    for (const [id, rules] of Object.entries(DEFAULT_RULES)) {
      const milestone = { id };
      const data = rules.map((rule) => {
        const names = RULE_TYPES[rule.type].kind === "group" ? WITHOUT_CONSOLE_GROUPS : "*";
        return rowOf(ruleDefinition.parse({ ...rule, names }), place++);
      });
      await this.database.run(async (db) => {
        if (await db.milestone.count({ where: milestone })) return;
        await unlessExists(
          db.$transaction([db.milestone.create({ data: milestone }), db.alertRule.createMany({ data })]),
        );
      });
    }
  }

  async list(): Promise<Rule[]> {
    const rows = await this.database.run((db) => db.alertRule.findMany({ orderBy: { createdAt: "asc" } }));
    return rows.map(({ id, definition }) => ({ id, ...JSON.parse(definition) }));
  }

  async create(definition: RuleDefinition): Promise<Rule> {
    const data = rowOf(definition);
    await this.database.run(async ({ alertRule }) => {
      if ((await alertRule.count()) >= MAX_RULES) throw refusal("TOO_MANY_RULES", { limit: MAX_RULES });
      await alertRule.create({ data });
    });
    return { id: data.id, ...definition };
  }

  async update(id: string, definition: RuleDefinition): Promise<Rule> {
    const data = { definition: JSON.stringify(definition) };
    const { count } = await this.database.run((db) => db.alertRule.updateMany({ where: { id }, data }));
    if (count === 0) throw refusal("RULE_NOT_FOUND");
    return { id, ...definition };
  }

  async delete(id: string) {
    const { count } = await this.database.run((db) => db.alertRule.deleteMany({ where: { id } }));
    if (count === 0) throw refusal("RULE_NOT_FOUND");
  }
}
