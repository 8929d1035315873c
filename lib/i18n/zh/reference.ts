import { ROLE } from "./common";

export const reference = {
  rest: { title: "REST", text: "页面上的每项功能都对应下面的一个调用。调用时请带上 API 令牌。" },
  cli: { title: "命令行", text: "每个调用也是一条命令。请把 API 令牌放在 OSPREY_TOKEN 中。" },
  mcp: { title: "MCP", text: "把此地址提供给 AI 助手，并用 API 令牌作为其 Bearer 令牌。" },
  search: "搜索操作",
  download: "下载 OpenAPI 文档",
  noMatch: "没有匹配的操作。",
  readsMessages: "读取消息",
  role: ROLE,
  query: "查询参数",
  body: "请求体",
  answer: "响应",
};
