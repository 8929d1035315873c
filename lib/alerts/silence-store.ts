import { randomUUID } from "node:crypto";
import type { Alert, Silence } from "@/lib/contract/alerts";
import { refusal } from "@/lib/contract/errors";
import { compilePatterns } from "@/lib/contract/patterns";
import type { Database } from "@/lib/db/database";

export class SilenceStore {
  constructor(private readonly database: Database) {}

  async inForce(now: number): Promise<Silence[]> {
    const rows = await this.database.run((db) =>
      db.alertSilence.findMany({ where: { endsAt: { gt: now } }, orderBy: { endsAt: "asc" } }),
    );
    return rows.map(({ definition, ...row }) => ({ ...row, ...JSON.parse(definition) }));
  }

  /** Returns a test of whether an alert is silenced. */
  async matcher(now: number): Promise<(alert: Alert) => boolean> {
    const tests = (await this.inForce(now)).map(({ ruleId, clusters, names }) => {
      const [inCluster, named] = [compilePatterns(clusters), compilePatterns(names)];
      return (alert: Alert) =>
        (ruleId ?? alert.ruleId) === alert.ruleId && inCluster(alert.cluster) && named(alert.name);
    });
    return (alert) => tests.some((silences) => silences(alert));
  }

  async create({ endsAt, createdBy, ...scope }: Omit<Silence, "id">): Promise<Silence> {
    const row = { id: randomUUID(), endsAt, createdBy };
    await this.database.run((db) =>
      db.alertSilence.create({ data: { ...row, definition: JSON.stringify(scope) } }),
    );
    return { ...row, ...scope };
  }

  async delete(id: string) {
    const { count } = await this.database.run((db) => db.alertSilence.deleteMany({ where: { id } }));
    if (count === 0) throw refusal("SILENCE_NOT_FOUND");
  }
}
