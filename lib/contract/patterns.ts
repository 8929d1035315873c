/** A backslash takes the next character as it is. */
const CHARACTER = /\\.|./gs;

function splitAt(characters: string[], ...separators: string[]): string[][] {
  const parts: string[][] = [[]];
  for (const character of characters) {
    if (separators.includes(character)) parts.push([]);
    else parts.at(-1)?.push(character);
  }
  return parts;
}

function trim(characters: string[]): string[] {
  const isText = (character: string) => character.trim() !== "";
  return characters.slice(Math.max(0, characters.findIndex(isText)), characters.findLastIndex(isText) + 1);
}

/** Each part is looked for once, so no pattern can make matching slow, as a regular expression could. */
function compileOne(pattern: string[]): (name: string) => boolean {
  const [first = "", ...rest] = splitAt(pattern, "*").map((part) =>
    part.map((character) => character.at(-1)).join(""),
  );
  const last = rest.pop();
  if (last === undefined) return (name) => name === first;
  return (name) => {
    if (!name.startsWith(first)) return false;
    let position = first.length;
    for (const part of rest) {
      const found = name.indexOf(part, position);
      if (found < 0) return false;
      position = found + part.length;
    }
    return name.length - position >= last.length && name.endsWith(last);
  };
}

/** `orders-*, billing, !*-test`. With exclusions alone, everything else matches. */
export function compilePatterns(patterns: string): (name: string) => boolean {
  const all = splitAt(patterns.match(CHARACTER) ?? [], ",", "\n")
    .map(trim)
    .filter((pattern) => pattern.length > 0);
  const included = all.filter(([first]) => first !== "!").map(compileOne);
  const excluded = all.filter(([first]) => first === "!").map((pattern) => compileOne(pattern.slice(1)));
  return (name) =>
    (included.length === 0 || included.some((matches) => matches(name))) &&
    !excluded.some((matches) => matches(name));
}

/** Taken for one name, `!a !b` would leave nothing out, and nobody would know. */
export const hasCommas = (patterns: string) =>
  patterns
    .replace(/\\./gs, "x")
    .split(/[,\n]/)
    .every((pattern) => !/[\s;|，、；！]/.test(pattern.trim()));
