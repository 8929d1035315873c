import { LosslessNumber, parse, stringify } from "lossless-json";
import { isShownAsJson, MASK } from "@/lib/contract/messages-formats";
import { compilePatterns } from "@/lib/contract/patterns";
import type { Mask } from "../source";
import type { DecodedRecord } from "./decoder";
import { jsonProblemOf, looksLikeJson, type Part } from "./part";

type Test = (name: string) => boolean;
/** What is left of each path: the names that must still come, in order, at any depth. */
type Paths = Test[][];

/** Schemas spell one field as `card_number`, `cardNumber` or `Card-Number`. */
const stepsOf = (name: string) =>
  name
    .toLowerCase()
    .replace(/[-_\s]/g, "")
    .split(".")
    .filter(Boolean);

const hideAll = ({ sizeBytes }: Part): Part => ({ format: "masked", text: MASK, sizeBytes });

/** Undefined once a path has been walked to its end. */
function descend(paths: Paths, name: string): Paths | undefined {
  const left = stepsOf(name).reduce(
    (open, step) => open.map((path) => (path[0]?.(step) ? path.slice(1) : path)),
    paths,
  );
  return left.some((path) => path.length === 0) ? undefined : left;
}

/** Throws on what is not JSON, and on a name that is given twice, as one value would hide the other. */
function hideInJson(text: string, paths: Paths): string {
  let changed = false;
  function hide(node: unknown, open: Paths | undefined): unknown {
    let replacement: unknown = MASK;
    if (open) {
      if (Array.isArray(node)) return node.map((item) => hide(item, open));
      if (typeof node === "object" && node !== null && !(node instanceof LosslessNumber)) {
        const fields = Object.entries(node).map(([name, value]) => [name, hide(value, descend(open, name))]);
        return Object.fromEntries(fields);
      }
      // Envelopes often carry their JSON inside a string.
      if (typeof node !== "string" || !looksLikeJson(node)) return node;
      if (!jsonProblemOf(node)) replacement = hideInJson(node, open);
      else if (!node.includes('":')) return node;
    }
    changed ||= replacement !== node;
    return replacement;
  }
  const hidden = hide(parse(text), paths);
  return changed ? (stringify(hidden) as string) : text;
}

/** Where fields cannot be told apart, any of the bytes may be one of them, so all are hidden. */
function hideFields(part: Part, paths: Paths): Part {
  if (!(part.format === "text" || isShownAsJson(part.format)) || !looksLikeJson(part.text))
    return hideAll(part);
  try {
    const text = hideInJson(part.text, paths);
    return text === part.text ? part : { ...part, text };
  } catch {
    return hideAll(part);
  }
}

/** Undefined where a rule hides the whole part. */
function pathsOf(masks: Mask[], part: Mask["part"]): Paths | undefined {
  const lists = masks
    .filter((mask) => mask.part === part)
    .map(({ fields }) =>
      fields
        .split(/[,\n]/)
        .map(stepsOf)
        .filter((steps) => steps.length > 0),
    );
  if (lists.some((paths) => paths.length === 0)) return undefined;
  return lists.flat().map((steps) => steps.map(compilePatterns));
}

export function compileMasks(masks: Mask[]): (record: DecodedRecord) => DecodedRecord {
  if (masks.length === 0) return (record) => record;
  const [keyPaths, valuePaths, headerPaths] = [
    pathsOf(masks, "key"),
    pathsOf(masks, "value"),
    pathsOf(masks, "headers"),
  ];
  const hide = (part: Part | null, paths: Paths | undefined) => {
    if (!part || paths?.length === 0) return part;
    return paths ? hideFields(part, paths) : hideAll(part);
  };

  return (record) => {
    const key = hide(record.key, keyPaths);
    const value = hide(record.value, valuePaths);
    const headers = record.headers.map((header) =>
      !header.value || (headerPaths && descend(headerPaths, header.key))
        ? header
        : { key: header.key, value: hideAll(header.value) },
    );
    const masked =
      key !== record.key ||
      value !== record.value ||
      headers.some((header, at) => header !== record.headers[at]);
    return { ...record, key, value, headers, masked };
  };
}
