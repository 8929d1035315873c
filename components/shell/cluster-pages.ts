import {
  ArrowLeftRight,
  Braces,
  Cable,
  Gauge,
  KeyRound,
  Layers,
  Server,
  SquareTerminal,
  Users,
} from "lucide-react";

const ANY_PART = { anyPart: true };
const WHOLE_CLUSTER = {};

/** A cluster's main pages, each with what it takes to open it. */
export const CLUSTER_PAGES = [
  { page: "overview", icon: Gauge, need: ANY_PART },
  { page: "brokers", icon: Server, need: WHOLE_CLUSTER },
  { page: "topics", icon: Layers, need: ANY_PART },
  { page: "groups", icon: Users, need: ANY_PART },
  { page: "sql", icon: SquareTerminal, need: { ...ANY_PART, content: true } },
  { page: "schemas", icon: Braces, need: ANY_PART },
  { page: "connectors", icon: Cable, need: WHOLE_CLUSTER },
  { page: "transactions", icon: ArrowLeftRight, need: WHOLE_CLUSTER },
  { page: "acls", icon: KeyRound, need: WHOLE_CLUSTER },
] as const;
