export const overview = {
  attention: "Needs attention",
  attentionMore: "{count, plural, one {# more needs} other {# more need}} attention",
  allClear: "This cluster looks well.",
  allClearHint: "Every broker answers, every partition is in sync, and no group is in trouble.",
  items: {
    "broker-down": "<b>Broker {broker}</b> is down: the cluster no longer lists it.",
    "broker-unreachable":
      "<b>Broker {broker}</b> does not answer at {address}, the address that it advertises.",
    "offline-partitions":
      "{partitions, plural, one {# partition has} other {# partitions have}} no leader in <b>{topic}</b>{topics, plural, offset:1 =1 {} one { and # more topic} other { and # more topics}}. Nothing can be written or read there.",
    "under-min-isr":
      "{partitions, plural, one {# partition has} other {# partitions have}} fewer replicas in sync than min.insync.replicas in <b>{topic}</b>{topics, plural, offset:1 =1 {} one { and # more topic} other { and # more topics}}. Writes with acks=all fail there.",
    "log-dir-offline": "The log folder {path} of <b>broker {broker}</b> is offline.",
    "under-replicated":
      "{partitions, plural, one {# partition has} other {# partitions have}} replicas out of sync in <b>{topic}</b>{topics, plural, offset:1 =1 {} one { and # more topic} other { and # more topics}}.",
    "disk-filling": "The disk of <b>broker {broker}</b> is {used, number, percent} full, with {free} left.",
    group: "<b>{group} {status}.</b> {reason}",
  },
  unread: "{lag} unread",
  brokersUp: "{up, number} of {total, number}",
  allUp: "all answering",
  someDown: "{count, number} not answering",
  partitions: "{count, plural, one {# partition} other {# partitions}}",
  inGroups: "in {count, plural, one {# group} other {# groups}}",
  totalLag: "Total lag",
  byAllGroups: "by all groups",
  allReplicas: "all replicas",
  busiestTopics: "Busiest topics",
  laggingGroups: "Most lagging groups",
  allTopics: "All topics",
  allGroups: "All groups",
  noTraffic: "No topic is receiving messages.",
  noLag: "No group has anything left to read.",
  connect: "Connect a client",
  connectHint: "This cluster has no topics yet. Point any Kafka client at it, and its traffic shows here.",
  client: "Client",
  leaveWall: "Leave the wall display",
  fullScreen: "Full screen",
} as const;

export const demo = {
  title: "Or try it with demo traffic",
  pitch:
    "Real producers and consumers on this cluster: a few topics, with a healthy, a lagging and a stalled group. You can remove it all again.",
  start: "Start the demo",
  running: "Demo running",
  stopped: "Demo stopped",
  resume: "Start the traffic",
  stop: "Stop the traffic",
  remove: "Remove the demo",
  removeHint: "This stops the traffic and deletes what the demo made. Nothing else is touched.",
  removed: "The demo is removed.",
} as const;
