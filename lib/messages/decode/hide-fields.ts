import { closes, eachToken, opens } from "@/lib/contract/json-text";
import { MASK } from "@/lib/contract/messages-formats";
import type { FieldPaths } from "./field-paths";
import { isJson, looksLikeJson } from "./part";

const MASK_JSON = JSON.stringify(MASK);
/** As JSON, or Python's print of a dictionary, has it amid other text. */
const QUOTED_NAME = /["']([^"'\\]{1,200})\\{0,200}["']\s{0,200}:/g;

const unquoted = (token: string): string => (token.includes("\\") ? JSON.parse(token) : token.slice(1, -1));

/** Envelopes carry JSON inside a string, and error texts quote the message that failed. */
export function hideInText(text: string, paths: FieldPaths): string {
  if (!text.includes(":")) return text;
  if (isJson(text)) return hideInJson(text, paths);
  let open: FieldPaths | undefined = paths;
  for (const [, name] of text.matchAll(QUOTED_NAME)) open = open?.inside(name as string);
  return open && !(looksLikeJson(text) && text.includes('":')) ? text : MASK;
}

function hideInString(token: string, paths: FieldPaths): string {
  const text = unquoted(token);
  const hidden = hideInText(text, paths);
  return hidden === text ? token : JSON.stringify(hidden);
}

/** Takes valid JSON, and leaves all that is not hidden as it was written. */
export function hideInJson(json: string, paths: FieldPaths): string {
  /** For each open object or list, and for the next value. Undefined means hidden. */
  const outer: (FieldPaths | undefined)[] = [paths];
  let next: FieldPaths | undefined = paths;
  let [shown, copied] = ["", 0];

  eachToken(json, (token, start, isName) => {
    const around = outer[outer.length - 1];
    if (isName) {
      next = around?.inside(unquoted(token));
      return;
    }
    if (token === ",") {
      next = around;
      return;
    }
    let replacement = token;
    if (closes(token)) {
      if (!outer.pop()) replacement = "";
    } else if (!next) {
      replacement = around ? MASK_JSON : "";
    } else if (token[0] === '"') {
      replacement = hideInString(token, next);
    }
    if (opens(token)) outer.push(next);
    if (replacement === token && around) return;
    if (around) shown += json.slice(copied, start) + replacement;
    copied = start + token.length;
  });
  return shown + json.slice(copied);
}
