import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import type { MaskDefinition } from "@/lib/contract/masking";
import type { Formats } from "@/lib/contract/messages";

export type Mask = Pick<MaskDefinition, "part" | "fields">;

/** All that it takes to read a topic, as plain data that can go to another thread or process. */
export interface Source extends Formats {
  settings: ClusterSettings;
  topic: string;
  /** Of the rules that cover this topic. */
  masks: Mask[];
  /** Known not to answer, so that no read waits for them. */
  silentBrokers: number[];
}
