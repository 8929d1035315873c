const IN_TOPICS =
  "<b>{topic}</b> {topics, plural, =1 {} other {等 # 个主题}}中有 {partitions, number} 个分区";

export const overview = {
  attention: "需要关注",
  attentionMore: "另有 {count, number} 项需要关注",
  allClear: "此集群运行正常。",
  allClearHint: "所有 Broker 都有响应，所有分区都已同步，没有异常的消费组。",
  items: {
    "broker-down": "<b>Broker {broker}</b> 已宕机：集群不再列出它。",
    "broker-unreachable": "<b>Broker {broker}</b> 在它公布的地址 {address} 上无响应。",
    "offline-partitions": `${IN_TOPICS}没有 Leader，无法读写。`,
    "under-min-isr": `${IN_TOPICS}的同步副本少于 min.insync.replicas，acks=all 的写入会失败。`,
    "log-dir-offline": "<b>Broker {broker}</b> 的日志目录 {path} 已离线。",
    "under-replicated": `${IN_TOPICS}的副本未同步。`,
    "disk-filling": "<b>Broker {broker}</b> 的磁盘已使用 {used, number, percent}，剩余 {free}。",
    group: "<b>{group} {status}。</b>{reason}",
  },
  unread: "未读 {lag}",
  brokersUp: "{up, number} / {total, number}",
  allUp: "全部在线",
  someDown: "{count, number} 个无响应",
  partitions: "{count, number} 个分区",
  inGroups: "共 {count, number} 个消费组",
  totalLag: "总积压",
  byAllGroups: "所有消费组合计",
  allReplicas: "含所有副本",
  busiestTopics: "最繁忙的主题",
  laggingGroups: "积压最多的消费组",
  allTopics: "全部主题",
  allGroups: "全部消费组",
  noTraffic: "没有主题在接收消息。",
  noLag: "所有消费组都没有积压。",
  connect: "连接客户端",
  connectHint: "此集群还没有主题。用任意 Kafka 客户端连接它，流量就会显示在这里。",
  client: "客户端",
  leaveWall: "退出监控大屏",
  fullScreen: "全屏",
};

export const demo = {
  title: "或用演示流量体验",
  pitch:
    "在此集群上运行真实的生产者和消费者：几个主题，以及正常、积压和停滞的消费组各一个。之后可以全部移除。",
  start: "启动演示",
  running: "演示运行中",
  stopped: "演示已停止",
  resume: "启动流量",
  stop: "停止流量",
  remove: "移除演示",
  removeHint: "将停止流量，并删除演示创建的内容。其他内容不受影响。",
  removed: "演示已移除。",
};
