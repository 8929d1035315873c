export const masking = {
  add: "New masking rule",
  hint: "A rule hides content from everyone, in pages, searches, SQL and exports. Its topics can no longer be replayed.",
  none: "Nothing is masked.",
  topics: "Topics",
  clusters: "Clusters",
  part: "Part",
  parts: { value: "Value", key: "Key", headers: "Headers" },
  hides: "Hides",
  everything: "All of it",
  names: { fields: "Fields", headers: "Header names" },
  nameHints: {
    fields:
      "Such as email, card.number, *token: at any depth and in any letter case. Leave it empty to hide the whole part. What is not JSON, Avro or Protobuf is hidden whole.",
    headers: "Such as authorization, x-user-*. Leave it empty to hide every header’s value.",
  },
  saved: "The rule is saved, and holds from now on.",
  edit: "Edit the rule for {name}",
  delete: "Delete the rule for {name}",
  deleteHint: "Everyone who may read these topics will see what it hid.",
  deleteAction: "Delete rule",
  deleted: "The rule is deleted.",
} as const;
