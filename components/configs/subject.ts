import type { Api } from "@/lib/contract";
import type { ConfigChange, ConfigScope, DataLoss } from "@/lib/contract/topics-configs";
import type { ConfigEdit } from "./draft";
import type { Sectioning } from "./sections";

export interface Preview {
  changes: ConfigChange[];
  dataLoss?: DataLoss | null;
  mayDeleteData?: boolean;
}

/** Whose settings the editor changes: a topic's, a broker's or all brokers'. */
export interface ConfigSubject {
  name: string;
  /** The source of the overrides that it writes. */
  own: "topic" | ConfigScope;
  /** Why nothing can be saved. */
  obstacle: string | undefined;
  sectioning: Sectioning;
  preview: (api: Api, edit: ConfigEdit) => Promise<Preview>;
  save: (api: Api, edit: ConfigEdit) => Promise<unknown>;
}
