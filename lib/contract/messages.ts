import { eventIterator } from "@orpc/contract";
import * as z from "zod";
import { done, queryBoolean, queryInteger } from "./fields";
import { MAX_LINES } from "./limits";
import { formatFields, inTopic, message, scanProgress, selection } from "./messages-fields";
import { FORMATS } from "./messages-formats";
import { operation } from "./operation";

const PATH = "/clusters/{cluster}/topics/{topic}";
const READ = { method: "GET", role: "viewer", resource: "topic", content: true } as const;

const maxLength = queryInteger.min(1).optional().describe("Cuts each text after this many characters");
const cursor = z.string().max(100_000).optional().describe("From an earlier answer; replaces from");

const pageInput = inTopic.extend({
  ...selection.shape,
  limit: queryInteger.min(1).max(10_000).default(50),
  cursor,
  maxLength,
});
export type PageInput = z.output<typeof pageInput>;

const page = z.object({
  items: z.array(message),
  /** Goes on after these; null when there is no more. */
  cursor: z.string().nullable(),
  /** Leads to those before these. */
  previousCursor: z.string().nullable(),
  scanned: scanProgress,
  /** Matches may be missing: time ran out, so follow the cursor, or a partition could not be read. */
  partial: z.boolean(),
});
export type MessagePage = z.infer<typeof page>;

const linesInput = pageInput.extend({
  limit: queryInteger.min(1).max(MAX_LINES).default(50),
  keySeparator: z.string().max(100).optional().describe("Puts the key and this before each value"),
});
export type LinesInput = z.output<typeof linesInput>;

const linesPage = page.extend({ items: z.array(z.string()) });
export type LinesPage = z.infer<typeof linesPage>;

/** Each brings the matches since the last. The cursors are only in the final one. */
const searchEvent = page.extend({ finished: z.boolean() });
export type SearchEvent = z.infer<typeof searchEvent>;

const tailInput = pageInput.omit({ to: true, limit: true }).extend({
  newest: queryInteger
    .min(1)
    .max(1000)
    .optional()
    .describe("Send at most this many in an event, and count the older ones as skipped"),
});
export type TailInput = z.output<typeof tailInput>;

const tailEvent = z.object({
  items: z.array(message),
  /** Since the last event. */
  skipped: z.number(),
  /** Resumes after this event. */
  cursor: z.string(),
  scanned: scanProgress,
});
export type TailEvent = z.infer<typeof tailEvent>;

const getInput = inTopic.extend({
  partition: queryInteger.min(0),
  offset: z.string().regex(/^\d{1,19}$/, "must be an offset"),
  orNext: queryBoolean.default(false).describe("Give what a consumer at this offset would read next"),
  ...formatFields,
  maxLength,
});
export type GetInput = z.output<typeof getInput>;

const formats = z.object({ keyFormat: z.enum(FORMATS), valueFormat: z.enum(FORMATS) });
export type Formats = z.infer<typeof formats>;

export const messages = {
  list: operation({
    ...READ,
    path: `${PATH}/messages`,
    summary: "Read a page of a topic's messages, merged by time",
    input: pageInput,
    output: page,
  }),
  lines: operation({
    ...READ,
    path: `${PATH}/lines`,
    summary: "Read a page of messages as text alone, which is several times as quick",
    input: linesInput,
    output: linesPage,
  }),
  search: operation({
    ...READ,
    path: `${PATH}/messages/search`,
    summary: "Search a whole topic, and stream the matches with the progress",
    input: pageInput.extend({ limit: queryInteger.min(1).max(10_000).default(1000) }),
    output: eventIterator(searchEvent),
  }),
  tail: operation({
    ...READ,
    path: `${PATH}/messages/tail`,
    summary: "Stream a topic's messages as they are written",
    input: tailInput,
    output: eventIterator(tailEvent),
  }),
  get: operation({
    ...READ,
    path: `${PATH}/messages/{partition}/{offset}`,
    summary: "Read one message",
    input: getInput,
    output: message,
  }),
  formats: operation({
    ...READ,
    path: `${PATH}/formats`,
    summary: "Show how a topic's messages are decoded, and whether masking rules cover them",
    input: inTopic,
    output: formats.extend({ masked: z.boolean() }),
  }),
  rememberFormats: operation({
    method: "PUT",
    path: `${PATH}/formats`,
    summary: "Remember how a topic's messages are decoded, for everyone",
    role: "operator",
    // It is kept in Osprey, so a read-only cluster allows it.
    resource: "osprey",
    scoped: true,
    audit: { action: "topic.formats", record: ["topic", "keyFormat", "valueFormat"] },
    input: inTopic.extend(formats.shape),
    output: done,
  }),
};
