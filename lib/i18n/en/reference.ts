export const reference = {
  rest: { title: "REST", text: "Everything that these pages do is a call below. Send an API token with it." },
  cli: { title: "Command line", text: "Each call is also a command. Put an API token in OSPREY_TOKEN." },
  mcp: { title: "MCP", text: "Give an assistant this address, with an API token as its bearer token." },
  search: "Search operations",
  download: "Download the OpenAPI document",
  noMatch: "No operation matches.",
  readsMessages: "reads messages",
  role: "{role}",
  query: "Query",
  body: "Body",
  answer: "Answer",
} as const;
