export const masking = {
  add: "新建脱敏规则",
  hint: "规则对所有人生效，在页面、搜索、SQL 和导出中隐藏内容。所涉主题将无法重放。",
  none: "没有脱敏规则。",
  topics: "主题",
  clusters: "集群",
  part: "部分",
  parts: { value: "值", key: "键", headers: "消息头" },
  hides: "隐藏内容",
  everything: "全部",
  names: { fields: "字段", headers: "消息头名称" },
  nameHints: {
    fields:
      "例如 email, card.number, *token，不限层级，不区分大小写。留空则隐藏整个部分。不是 JSON、Avro 或 Protobuf 的内容会整体隐藏。",
    headers: "例如 authorization, x-user-*。留空则隐藏所有消息头的值。",
  },
  saved: "规则已保存，即刻生效。",
  edit: "编辑 {name} 的规则",
  delete: "删除 {name} 的规则",
  deleteHint: "所有能读取这些主题的人都将看到原本隐藏的内容。",
  deleteAction: "删除规则",
  deleted: "规则已删除。",
};
