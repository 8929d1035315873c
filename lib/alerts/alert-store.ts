import type { Rule } from "@/lib/contract/alert-rules";
import type { Alert } from "@/lib/contract/alerts";
import type { Database } from "@/lib/db/database";
import type { NewDelivery } from "./outbox";

/** Below SQLite's limit of parameters in a statement. */
const IDS_PER_STATEMENT = 500;

/** An alert that is firing, or whose end has not been announced yet. */
export interface OpenAlert {
  alert: Alert;
  /** Its rule's channels, remembered so that its end can be announced after the rule is deleted. */
  channels: Rule["channels"];
  notifiedAt: number | null;
  incident: string | null;
}

const contentOf = ({ alert, channels }: OpenAlert) => JSON.stringify({ alert, channels });

function* idBatches(alerts: OpenAlert[]) {
  for (let first = 0; first < alerts.length; first += IDS_PER_STATEMENT) {
    yield { id: { in: alerts.slice(first, first + IDS_PER_STATEMENT).map(({ alert }) => alert.id) } };
  }
}

/** The stored alerts of the clusters that this instance watches. */
export class AlertStore {
  constructor(
    private readonly database: Database,
    private readonly owners: ReadonlyMap<string, string>,
  ) {}

  async open(owner: string): Promise<OpenAlert[]> {
    const rows = await this.database.run((db) => db.alert.findMany({ where: { owner, closed: false } }));
    return rows.map(({ content, notifiedAt, incident }) => ({
      ...JSON.parse(content),
      notifiedAt,
      incident,
    }));
  }

  async add(owner: string, alerts: OpenAlert[]) {
    const data = alerts.map((open) => {
      const { id, ruleId, firedAt } = open.alert;
      return { id, owner, ruleId, firedAt, closed: false, content: contentOf(open) };
    });
    await this.database.run((db) => db.alert.createMany({ data }));
  }

  /** An alert that nobody was told of has no end to announce. */
  async resolve(open: OpenAlert) {
    const data = {
      resolvedAt: open.alert.resolvedAt,
      closed: open.notifiedAt === null,
      content: contentOf(open),
    };
    await this.database.run((db) => db.alert.updateMany({ where: { id: open.alert.id }, data }));
  }

  /** In one transaction, so that a crash neither loses a notification nor repeats it. */
  async announce(alerts: OpenAlert[], deliveries: NewDelivery[], notifiedAt: number, incident: string) {
    const change = (wanted: (open: OpenAlert) => boolean, data: object) =>
      [...idBatches(alerts.filter(wanted))].map((where) => ({ where, data }));
    const changes = [
      ...change(({ alert }) => alert.ending !== null, { closed: true }),
      ...change(({ alert }) => alert.ending === null, { notifiedAt }),
      ...change((open) => open.incident === null, { incident }),
    ];
    await this.database.run((db) =>
      db.$transaction([
        db.alertDelivery.createMany({ data: deliveries }),
        ...changes.map((update) => db.alert.updateMany(update)),
      ]),
    );
  }

  async page(state: "firing" | "resolved", skip: number, take: number) {
    const where =
      state === "firing" ? this.#firing : { owner: this.#firing.owner, resolvedAt: { not: null } };
    const orderBy = [{ firedAt: "desc" as const }, { id: "asc" as const }];
    return this.database.run(async ({ alert }) => {
      const rows = await alert.findMany({ where, select: { content: true }, orderBy, skip, take });
      return {
        items: rows.map(({ content }): Alert => JSON.parse(content).alert),
        total: await alert.count({ where }),
      };
    });
  }

  async firingByRule(): Promise<Map<string, number>> {
    const rows = await this.database.run((db) =>
      db.alert.groupBy({ by: "ruleId", where: this.#firing, _count: true }),
    );
    return new Map(rows.map(({ ruleId, _count }) => [ruleId, _count]));
  }

  get #firing() {
    return { owner: { in: [...this.owners.values()] }, closed: false, resolvedAt: null };
  }
}
