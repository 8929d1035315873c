import * as z from "zod";
import { inCluster, int64, queryBoolean, queryInteger, timestamp } from "./fields";
import { inTopic, selection } from "./messages-fields";
import { operation } from "./operation";
import { listOf } from "./paging";
import {
  base64,
  deadLetter,
  download,
  encoding,
  failure,
  fileFormat,
  header,
  MAX_IMPORT_BYTES,
  MAX_RATE,
  partitioning,
  report,
  schemaChoice,
  USUAL_RATE,
  wholeText,
} from "./transfers-fields";

const PATH = "/clusters/{cluster}/topics/{topic}";
const READ = { method: "GET", role: "viewer", resource: "topic", content: true } as const;
const WRITE = { method: "POST", role: "operator", resource: "topic" } as const;
const MAX_PRODUCE_BYTES = 32 * 2 ** 20;

/** Aborted records are never taken along, since a copy of one would be committed. */
const range = selection.omit({ aborted: true }).extend({
  from: selection.shape.from
    .unwrap()
    .refine((from) => from !== "latest", "cannot be latest, as messages are taken oldest first")
    .default("earliest")
    .describe("Where to start: earliest, an offset, or a time with its zone"),
});
export type Range = z.output<typeof range>;
export type RangeInput = z.input<typeof range>;

const formatOf = (part: string) =>
  encoding.optional().describe(`By default schema if the registry has TOPIC-${part}, and otherwise text`);

const produceInput = z.strictObject({
  ...inTopic.shape,
  key: wholeText.nullable().default(null),
  value: wholeText.nullable().describe("Null sends a tombstone"),
  keyFormat: formatOf("key"),
  valueFormat: formatOf("value"),
  keySchema: schemaChoice.optional(),
  valueSchema: schemaChoice.optional(),
  headers: z.array(header).max(1000).default([]),
  partition: z.int().min(0).optional().describe("By default where Java's producer puts the key"),
});
export type ProduceInput = z.output<typeof produceInput>;

const produceLinesInput = z
  .strictObject({
    ...inTopic.shape,
    base64: base64.describe("The text, so that its bytes stay as they are. Empty lines are skipped"),
    key: wholeText.optional().describe("For every line"),
    keySeparator: wholeText.min(1).optional().describe("In each line, the key comes before this"),
    headers: z
      .array(z.strictObject({ key: wholeText, value: wholeText }))
      .max(1000)
      .default([]),
    partition: produceInput.shape.partition,
  })
  .refine(({ key, keySeparator }) => key === undefined || keySeparator === undefined, {
    error: "Give key or keySeparator, not both",
  });
export type ProduceLinesInput = z.output<typeof produceLinesInput>;

const draftPart = z.object({
  format: encoding,
  text: z.string(),
  schema: schemaChoice.optional(),
  base64: z.string().describe("The stored bytes, to send when the text is left as it is"),
});
export type DraftPart = z.infer<typeof draftPart>;

const draft = z.object({ key: draftPart.nullable(), value: draftPart.nullable(), headers: z.array(header) });
export type Draft = z.infer<typeof draft>;

const replayInput = z.strictObject({
  ...inTopic.shape,
  fromCluster: z.string().optional().describe("By default the same cluster"),
  fromTopic: z.string(),
  ...range.shape,
  partitioning,
});
export type ReplayInput = z.output<typeof replayInput>;

const schemaCheck = z.object({
  id: z.number(),
  status: z.enum(["same", "different", "missing", "unchecked"]).describe("What the id is at the destination"),
});
export type SchemaCheck = z.infer<typeof schemaCheck>;

const replayPreview = z.object({
  count: z.number(),
  sizeBytes: z.number(),
  tombstones: z.number(),
  unsettled: z.number().describe("Offsets that are left out, as they lie behind an open transaction"),
  undecided: z.number().describe("Messages that are left out, as the CEL expression failed on them"),
  groups: z
    .array(z.object({ group: z.string(), memberCount: z.number() }))
    .describe("They read the destination"),
  schemas: z.array(schemaCheck).describe("Empty within one cluster"),
  origins: z.array(z.object({ topic: z.string(), count: z.number() })).describe("By dead-letter headers"),
  until: z.string().describe("Give it to the replay, to send no more than was counted"),
});
export type ReplayPreview = z.infer<typeof replayPreview>;

const replay = z.object({
  id: z.string(),
  fromCluster: z.string(),
  fromTopic: z.string(),
  cluster: z.string(),
  topic: z.string(),
  state: z.enum(["running", "done", "cancelled", "failed"]),
  count: z.number(),
  ...report.shape,
  ratePerSecond: z.number(),
  startedBy: z.string(),
  startedAt: timestamp,
  endedAt: timestamp.nullable(),
  error: failure.nullable(),
});
export type Replay = z.infer<typeof replay>;

export const transfers = {
  produce: operation({
    ...WRITE,
    path: `${PATH}/messages`,
    summary: "Send one message, or a tombstone",
    audit: { action: "message.produce" },
    maxBodyBytes: MAX_PRODUCE_BYTES,
    input: produceInput,
    output: z.object({ partition: z.number(), offset: int64 }),
  }),
  produceLines: operation({
    ...WRITE,
    path: `${PATH}/lines`,
    summary: "Check a text whole, and then send each of its lines as it is",
    audit: { action: "message.produce" },
    maxBodyBytes: MAX_PRODUCE_BYTES,
    input: produceLinesInput,
    output: report,
  }),
  subjects: operation({
    method: "GET",
    path: "/clusters/{cluster}/subject-names",
    summary: "The names of the subjects that a message can be encoded with",
    role: "viewer",
    resource: "subject",
    scoped: true,
    input: inCluster,
    output: listOf(z.string()),
  }),
  draft: operation({
    ...READ,
    path: `${PATH}/messages/{partition}/{offset}/draft`,
    summary: "Read a message in the form that sends it again",
    input: inTopic.extend({
      partition: queryInteger.min(0),
      offset: z.string().regex(/^\d{1,15}$/, "must be an offset"),
    }),
    output: draft,
  }),
  deadLetter: operation({
    ...READ,
    path: `${PATH}/dead-letter`,
    summary:
      "Where the first of these messages came from and why it failed, by Spring's or Connect's headers",
    input: inTopic.extend({ partitions: range.shape.partitions, from: range.shape.from }),
    output: z.object({ deadLetter: deadLetter.nullable() }),
  }),
  export: operation({
    ...READ,
    path: `${PATH}/export`,
    summary: "Download a range or a search result as JSON Lines or CSV",
    input: inTopic.extend({ ...range.shape, format: fileFormat.default("jsonl") }),
    output: download,
  }),
  import: operation({
    ...WRITE,
    path: `${PATH}/import`,
    summary: "Check a file of JSON Lines whole, and then send its messages",
    audit: { action: "message.import", record: ["partitioning", "keepTimestamps"], unless: "dryRun" },
    // With room for the form around the file.
    maxBodyBytes: MAX_IMPORT_BYTES + 2 ** 20,
    input: z.strictObject({
      ...inTopic.shape,
      file: z.file(),
      partitioning,
      keepTimestamps: queryBoolean.default(false).describe("Retention counts from a message's timestamp"),
      dryRun: queryBoolean.default(false),
    }),
    output: z.object({ count: z.number(), tombstones: z.number(), ...report.shape }),
  }),
  previewReplay: operation({
    ...WRITE,
    path: `${PATH}/replays/preview`,
    summary:
      "Count and check what a replay would send to this topic, and list the groups that would receive it",
    audit: false,
    input: replayInput,
    output: replayPreview,
  }),
  replay: operation({
    ...WRITE,
    path: `${PATH}/replays`,
    summary: "Start copying messages to this topic, with their bytes unchanged and new timestamps",
    audit: {
      action: "replay.start",
      // Filters stay out, as their text may be content.
      record: ["fromCluster", "fromTopic", "partitions", "from", "to", "ratePerSecond", "ignoreSchemaIds"],
    },
    input: replayInput.extend({
      until: z.string().max(100_000).optional().describe("From the preview"),
      ratePerSecond: z.int().min(1).max(MAX_RATE).default(USUAL_RATE).describe("Messages a second"),
      ignoreSchemaIds: z
        .boolean()
        .default(false)
        .describe("Send though the destination's registry disagrees"),
    }),
    output: replay,
  }),
  replays: operation({
    method: "GET",
    path: `${PATH}/replays`,
    summary: "The replays from and to a topic since Osprey started, with what each has sent",
    role: "viewer",
    resource: "topic",
    input: inTopic,
    output: listOf(replay),
  }),
  cancelReplay: operation({
    ...WRITE,
    path: `${PATH}/replays/{id}/cancel`,
    summary: "Stop a replay to this topic, and report what it sent",
    audit: { action: "replay.cancel", record: ["id"] },
    input: inTopic.extend({ id: z.string().max(100) }),
    output: replay,
  }),
};
