import { isShownAsJson, MASK, MASKED_PARTS } from "@/lib/contract/messages-formats";
import type { Mask } from "../source";
import type { DecodedRecord } from "./decoder";
import { FieldPaths } from "./field-paths";
import { hideInJson, hideInText } from "./hide-fields";
import { isJson, looksLikeJson, type Part } from "./part";

const hideAll = ({ sizeBytes }: Part): Part => ({ format: "masked", text: MASK, sizeBytes });

function rewritten(part: Part, hide: (text: string) => string): Part {
  try {
    const text = hide(part.text);
    return text === part.text ? part : text === MASK ? hideAll(part) : { ...part, text };
  } catch {
    // Millions of escapes in one string overflow the stack of a pattern.
    return hideAll(part);
  }
}

/** Where fields cannot be told apart, any of the bytes may be one of them, so all are hidden. */
function hideFields(part: Part | null, paths: FieldPaths | undefined): Part | null {
  if (!part || paths?.isEmpty) return part;
  const { format, text } = part;
  const hasFields = format === "text" ? isJson(text) : isShownAsJson(format) && looksLikeJson(text);
  return paths && hasFields ? rewritten(part, (json) => hideInJson(json, paths)) : hideAll(part);
}

/** A header may quote the key or the value, as the error text of a dead letter does. */
function hideQuoted(part: Part, paths: FieldPaths): Part {
  if (paths.isEmpty) return part;
  if (part.format !== "bytes") return rewritten(part, (text) => hideInText(text, paths));
  return rewritten(part, (hex) => {
    const text = Buffer.from(hex, "hex").toString();
    return hideInText(text, paths) === text ? hex : MASK;
  });
}

export function compileMasks(masks: Mask[]): (record: DecodedRecord) => DecodedRecord {
  if (masks.length === 0) return (record) => record;
  const [valuePaths, keyPaths, headerPaths] = MASKED_PARTS.map((part) => {
    const lists = masks.filter((mask) => mask.part === part).map(({ fields }) => fields);
    return FieldPaths.of(lists, part);
  });
  const everyField = FieldPaths.of(["*"], "") as FieldPaths;
  const quotable = [keyPaths ?? everyField, valuePaths ?? everyField];
  function hideInHeader(name: string, part: Part): Part {
    const inner = headerPaths?.inside(name);
    return inner ? [inner, ...quotable].reduce(hideQuoted, part) : hideAll(part);
  }

  return (record) => {
    const key = hideFields(record.key, keyPaths);
    const value = hideFields(record.value, valuePaths);
    let masked = key !== record.key || value !== record.value;
    const headers = record.headers.map((header) => {
      const hidden = header.value && hideInHeader(header.key, header.value);
      masked ||= hidden !== header.value;
      return { key: header.key, value: hidden };
    });
    const { partition, offset, timestamp, aborted } = record;
    return { partition, offset, timestamp, key, value, headers, aborted, masked };
  };
}
