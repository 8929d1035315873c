import { acls } from "./acls";
import { classicGroups } from "./classic-groups";
import { cluster } from "./cluster";
import { configs } from "./configs";
import { consumerGroups } from "./consumer-groups";
import { fetching } from "./fetch";
import { login } from "./login";
import { logs } from "./logs";
import { migration } from "./migration";
import { offsets } from "./offsets";
import { producing } from "./produce";
import { quotas } from "./quotas";
import { topics } from "./topics";
import { transactions } from "./transactions";
import { tuned } from "./tuned";

/** The logs come last, as their restart moves the epochs that earlier answers show. */
export const SCENARIOS = [
  cluster,
  topics,
  configs,
  producing,
  fetching,
  offsets,
  classicGroups,
  consumerGroups,
  migration,
  transactions,
  login,
  acls,
  quotas,
  tuned,
  logs,
].flat();
