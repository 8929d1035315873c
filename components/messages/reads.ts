import { type inferParserType, parseAsBoolean, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { read } from "@/components/data/read";
import { PAGE_SIZE } from "@/components/table/list-params";
import type { SelectionInput } from "@/lib/contract/messages-fields";
import { FORMATS } from "@/lib/contract/messages-formats";

/** A row shows no more than this, however large its message. */
export const ROW_LENGTH = 300;
export const FILTER_KINDS = ["contains", "regex", "cel"] as const;

export interface TopicPlace {
  cluster: string;
  topic: string;
}

const text = parseAsString.withDefault("");
const flag = parseAsBoolean.withDefault(false);

/** Null means the format that is remembered for the topic. */
export const formatParams = {
  keyFormat: parseAsStringLiteral(FORMATS),
  valueFormat: parseAsStringLiteral(FORMATS),
};
export type ChosenFormats = inferParserType<typeof formatParams>;

export const viewParams = {
  from: parseAsString.withDefault("latest"),
  to: text,
  partitions: text,
  by: parseAsStringLiteral(FILTER_KINDS).withDefault("contains"),
  search: text,
  ignoreCase: flag,
  aborted: flag,
  ...formatParams,
  cursor: text,
  tail: flag,
};
export type View = inferParserType<typeof viewParams>;

export const modeOf = ({ tail, search }: View) => (tail ? "tail" : search ? "search" : "browse");

export const formatsOf = ({ keyFormat, valueFormat }: ChosenFormats) => ({
  keyFormat: keyFormat ?? undefined,
  valueFormat: valueFormat ?? undefined,
});

export const selectionOf = (view: View): SelectionInput => ({
  from: view.from,
  to: view.to || undefined,
  partitions: view.partitions || undefined,
  [view.by]: view.search || undefined,
  ignoreCase: view.ignoreCase,
  aborted: view.aborted,
  ...formatsOf(view),
});

export const pageInput = (place: TopicPlace, view: View, limit = PAGE_SIZE) => ({
  ...place,
  ...selectionOf(view),
  cursor: view.cursor || undefined,
  limit,
  maxLength: ROW_LENGTH,
});

export const pageRead = (place: TopicPlace, view: View) => read("messages", "list", pageInput(place, view));

export const formatsRead = (place: TopicPlace) => read("messages", "formats", place);
