/** The name of the role in the parameter `role`. */
export const ROLE = "{role, select, viewer {查看者} operator {操作员} admin {管理员} other {任何人}}";

export const common = {
  cancel: "取消",
  close: "关闭",
  loading: "加载中",
  save: "保存",
  actions: "操作",
  copy: "复制",
  copied: "已复制。",
  copyByHand: "浏览器不允许在此访问剪贴板。文本已选中，请按 Ctrl+C。",
  typeToConfirm: "输入 {name} 以确认",
  badCount: "请输入 {least, number} 到 {most, number} 之间的整数。",
  badDuration: "请输入带单位的时长，范围为 {least}到 {most}。",
  notAllowed: "无权访问。",
  keepsTrying: "暂时无法显示，Osprey 会继续重试。",
  noSuchPage: "页面不存在。",
  missingHint: "它可能已被删除，或地址有误。",
  toOverview: "前往概览",
  crashed: "无法显示此页面。",
  crashedHint: "如果再次出现，可在 Osprey 的日志或浏览器控制台中查找原因。",
  retry: "重试",
  unknown: "未知",
  estimate: "估算值：约 {exact}",
  upperBound: "上限：至多 {exact}",
  lowerBound: "下限：至少 {exact}",
  exact: {
    count: "{value}",
    offset: "{value}",
    rate: "{value}/秒",
    bytes: "{value} 字节",
    byteRate: "{value} 字节/秒",
    seconds: "{value} 秒",
  },
};

export const table = {
  pages: "分页",
  showing: "第 {first, number}–{last, number} 项，共 {total, number} 项",
  previous: "上一页",
  next: "下一页",
  noMatch: "没有与“{search}”匹配的结果。",
  noMatchHint: "搜索会匹配名称的任意部分，不区分大小写。",
};
