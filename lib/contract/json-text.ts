// Parsing would round numbers, put names that are numbers first, and drop one of two equal names.

const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*"?)(\s*:)?|[{}[\],]|[^\s"{}[\],]+/g;

/** Calls `visit` for each bracket, comma, name and plain value of JSON text, which may be cut short. */
export function eachToken(
  json: string,
  visit: (token: string, start: number, isName: boolean) => void,
): void {
  const pattern = new RegExp(TOKEN);
  for (let found = pattern.exec(json); found; found = pattern.exec(json)) {
    visit(found[1] ?? found[0], found.index, found[2] !== undefined);
  }
}

export const opens = (token: string) => token === "{" || token === "[";
export const closes = (token: string) => token === "}" || token === "]";

/** So that the text grows no faster than the JSON. */
const MAX_INDENTS = 20;

/** Changes nothing but the white space. */
export function indentJson(json: string): string {
  let [text, last, depth] = ["", "", 0];
  eachToken(json, (token, _, isName) => {
    if (closes(token)) depth = Math.max(0, depth - 1);
    if (last === "," || opens(last) !== closes(token))
      text += `\n${"  ".repeat(Math.min(depth, MAX_INDENTS))}`;
    text += isName ? `${token}: ` : token;
    if (opens(token)) depth++;
    last = token;
  });
  return text;
}
