/** What is wrong with a line, as the rest of a sentence that starts with its number. */
export class LineProblem extends Error {}

const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

/** Each line with its number, however lines end. */
export function* linesOf(file: Buffer): Generator<[line: Buffer, number: number]> {
  const next = (byte: number, from: number) => {
    const at = file.indexOf(byte, from);
    return at < 0 ? file.length : at;
  };
  let [feed, back] = [-1, -1];
  for (let start = 0, number = 1; start < file.length; number++) {
    if (feed < start) feed = next(LINE_FEED, start);
    if (back < start) back = next(CARRIAGE_RETURN, start);
    const end = Math.min(feed, back);
    yield [file.subarray(start, end), number];
    start = end + (back + 1 === feed ? 2 : 1);
  }
}
