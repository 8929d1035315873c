import type { ClusterProblem } from "@/lib/contract/clusters";
import { firstInOrder } from "@/lib/contract/first-in-order";
import { STATUSES, type Status } from "@/lib/contract/groups-status";
import type { Attention } from "@/lib/contract/overview";
import { formatAddress } from "@/lib/kafka/address";
import type { Broker, Group, Snapshot, Topic } from "@/lib/monitor/snapshot";
import { exact } from "../clusters/json";
import { troublesOf } from "../health/troubles";

const SHOWN = 12;
const DISK_WARNING = 0.85;
const DISK_CRITICAL = 0.95;

const GROUP_SEVERITIES: Partial<Record<Status, Attention["severity"]>> = {
  "losing-data": "critical",
  "ahead-of-log": "critical",
  stalled: "critical",
  blocked: "warning",
  stopped: "warning",
  "falling-behind": "warning",
};

function ofBroker({ id: broker, state, address, disk, logDirs }: Broker): Attention | [] {
  if (state === "down") return { code: "broker-down", severity: "critical", broker };
  if (state === "unreachable" && address) {
    return { code: "broker-unreachable", severity: "critical", broker, address: formatAddress(address) };
  }
  const failed = logDirs.find(({ online }) => !online);
  if (failed) return { code: "log-dir-offline", severity: "critical", broker, path: failed.path };
  if (!disk || disk.used < DISK_WARNING) return [];
  const severity = disk.used < DISK_CRITICAL ? "warning" : "critical";
  return { code: "disk-filling", severity, broker, used: disk.used, freeBytes: String(disk.freeBytes) };
}

function partitionTrouble(all: Topic[], count: (topic: Topic) => number) {
  const troubled = all.filter((topic) => count(topic) > 0).sort((a, b) => count(b) - count(a));
  const partitions = troubled.reduce((sum, topic) => sum + count(topic), 0);
  return troubled[0] && { partitions, topics: troubled.length, topic: troubled[0].name };
}

const worstFirst = ({ figures: a }: Group, { figures: b }: Group) =>
  a.status === b.status ? b.provenLag - a.provenLag : STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status);

function ofGroup({ name, figures: { status, reason, lag } }: Group): Attention {
  const severity = GROUP_SEVERITIES[status] as Attention["severity"];
  return { code: "group", severity, group: name, status, reason, lag: exact(lag) };
}

/** The worst few, worst first. While the cluster does not answer, nothing else is known to be true. */
export function attentionOf(
  snapshot: Snapshot,
  problem: ClusterProblem | null,
): { attention: Attention[]; attentionTotal: number } {
  if (problem)
    return { attention: [{ code: "cluster-unreachable", severity: "critical", problem }], attentionTotal: 1 };
  const topics = [...snapshot.topics.values()];
  const items = snapshot.brokers.flatMap(ofBroker);
  const offline = partitionTrouble(topics, (topic) => topic.offlinePartitions);
  if (offline) items.push({ code: "offline-partitions", severity: "critical", ...offline });
  const troubles = troublesOf(snapshot);
  const underMinIsr = partitionTrouble(topics, (topic) => troubles(topic).underMinIsr);
  if (underMinIsr) items.push({ code: "under-min-isr", severity: "critical", ...underMinIsr });
  const underReplicated = partitionTrouble(topics, (topic) => topic.underReplicatedPartitions);
  if (underReplicated) items.push({ code: "under-replicated", severity: "warning", ...underReplicated });
  const isWarning = ({ severity }: Attention) => Number(severity === "warning");
  const groups = [...snapshot.groups.values()].filter(({ figures }) => GROUP_SEVERITIES[figures.status]);
  const worst = items.concat(firstInOrder(groups, SHOWN, worstFirst).map(ofGroup));
  return {
    attention: firstInOrder(worst, SHOWN, (a, b) => isWarning(a) - isWarning(b)),
    attentionTotal: items.length + groups.length,
  };
}
