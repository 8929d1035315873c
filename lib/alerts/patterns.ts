/** Each part is looked for once, so no pattern can make matching slow, as a regular expression could. */
function compileOne(pattern: string): (name: string) => boolean {
  const [first = "", ...rest] = pattern.split("*");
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
  const all = patterns.split(/[,\n]/).flatMap((pattern) => pattern.trim() || []);
  const included = all.filter((pattern) => !pattern.startsWith("!")).map(compileOne);
  const excluded = all
    .filter((pattern) => pattern.startsWith("!"))
    .map((pattern) => compileOne(pattern.slice(1)));
  return (name) =>
    (included.length === 0 || included.some((matches) => matches(name))) &&
    !excluded.some((matches) => matches(name));
}
