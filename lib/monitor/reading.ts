import type { GroupType } from "@/lib/contract/groups-status";
import type { TopicCommits } from "@/lib/kafka/groups";
import type { Membership } from "@/lib/kafka/members";
import type { Layout } from "./partition-table";
import type { Scrape } from "./scraper";
import type { LogDir, Retention, Snapshot } from "./snapshot";

/** What the cluster answered in one sample, before anything is made of it. */
export interface Reading extends Layout {
  clusterId: string;
  /** When the end offsets were asked for, on the monotonic clock and since 1970. */
  at: number;
  time: number;
  brokers: BrokerReading[];
  groups: GroupReading[];
  retention: ReadonlyMap<string, Retention | null>;
  moves: Snapshot["moves"];
  /** By broker, from beside the sample before. */
  scrapes?: ReadonlyMap<number, Scrape>;
}

export interface BrokerReading {
  id: number;
  address: { host: string; port: number };
  rack: string | null;
  /** How it took the request for its groups. */
  coordinator: "listed" | "refused" | "unreachable";
  logDirs: LogDir[];
}

export interface GroupReading extends Membership {
  name: string;
  type: GroupType;
  coordinator: number;
  /** Null when the coordinator did not answer. */
  commits: TopicCommits[] | null;
}
