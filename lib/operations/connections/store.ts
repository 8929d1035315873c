import type { Sealer } from "@/lib/auth/sealer";
import { type ClusterSettings, isSecret } from "@/lib/contract/cluster-settings";
import { refusal } from "@/lib/contract/errors";
import type { Database } from "@/lib/db/database";
import { digest } from "@/lib/db/digest";
import { unlessExists } from "@/lib/db/errors";

export interface Definition {
  name: string;
  settings: ClusterSettings;
  fixed: boolean;
  /** It was sealed with another key, so its secrets are missing. */
  locked: boolean;
}

export const withoutSecrets = (settings: ClusterSettings) =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => !isSecret(name))) as ClusterSettings;

/** Every cluster's definition: the fixed ones that Osprey was started with, then those in the database. */
export class ConnectionStore {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
    private readonly fixed: ReadonlyMap<string, ClusterSettings>,
  ) {}

  async list(): Promise<Definition[]> {
    const rows = await this.database.run((db) => db.connection.findMany({ orderBy: { createdAt: "asc" } }));
    const stored = rows.filter(({ name }) => !this.fixed.has(name));
    return [
      ...Array.from(this.fixed, ([name, settings]) => ({ name, settings, fixed: true, locked: false })),
      ...stored.map(({ name, openSettings, sealedSettings }) => {
        try {
          return {
            name,
            settings: JSON.parse(this.sealer.open(sealedSettings)),
            fixed: false,
            locked: false,
          };
        } catch {
          return { name, settings: JSON.parse(openSettings), fixed: false, locked: true };
        }
      }),
    ];
  }

  async get(cluster: string): Promise<Definition> {
    const found = (await this.list()).find(({ name }) => name === cluster);
    if (!found) throw refusal("CLUSTER_NOT_FOUND", { cluster });
    return found;
  }

  async create(cluster: string, settings: ClusterSettings) {
    const data = { id: digest(cluster), name: cluster, createdAt: Date.now(), ...this.#columnsOf(settings) };
    const isNew =
      !this.fixed.has(cluster) &&
      (await this.database.run((db) => unlessExists(db.connection.create({ data }))));
    if (!isNew) throw refusal("CLUSTER_EXISTS", { cluster });
  }

  async update(cluster: string, settings: ClusterSettings) {
    const change = { where: this.#rowOf(cluster), data: this.#columnsOf(settings) };
    await this.database.run((db) => db.connection.updateMany(change));
  }

  async delete(cluster: string) {
    const where = this.#rowOf(cluster);
    const { count } = await this.database.run((db) => db.connection.deleteMany({ where }));
    if (count === 0) throw refusal("CLUSTER_NOT_FOUND", { cluster });
  }

  #rowOf(cluster: string) {
    if (this.fixed.has(cluster)) throw refusal("CLUSTER_FIXED", { cluster });
    return { id: digest(cluster) };
  }

  /** The address is sealed with the secrets, so that editing the database cannot send them elsewhere. */
  #columnsOf(settings: ClusterSettings) {
    return {
      openSettings: JSON.stringify(withoutSecrets(settings)),
      sealedSettings: this.sealer.seal(JSON.stringify(settings)),
    };
  }
}
