import { LRUCache } from "lru-cache";
import { compilePatterns } from "@/lib/contract/patterns";

type Test = (name: string) => boolean;

const KNOWN_NAMES_CHARACTERS = 50_000;

/** Schemas spell one field as `card_number`, `cardNumber` or `Card-Number`. */
const stepsOf = (name: string) =>
  name
    .toLowerCase()
    .replace(/[-_\s]/g, "")
    .split(/[./]/)
    .filter(Boolean);

/**
 * Lists have no names on a path, and people start one with the part, as in CEL.
 * A path is found at any depth, so one with fewer steps only hides more.
 */
function loosened(steps: string[], part: string): string[] {
  const named = steps.filter((step, at) => !/^(\d+|\*+)$/.test(step) && (at > 0 || step !== part));
  return named.length > 0 ? named : steps;
}

/** What is left of some paths: for each, the names that must still come, in order, at any depth. */
export class FieldPaths {
  private known: LRUCache<string, { inner: FieldPaths | undefined }> | undefined;

  private constructor(private readonly paths: Test[][]) {}

  /** Each list is such as `email, card.number`. Undefined if one is empty, which means the whole part. */
  static of(lists: string[], part: string): FieldPaths | undefined {
    const parsed = lists.map((list) =>
      list
        .split(/[,\n]/)
        .map(stepsOf)
        .filter((steps) => steps.length > 0),
    );
    if (parsed.some((paths) => paths.length === 0)) return undefined;
    const top = new FieldPaths(parsed.flat().map((steps) => loosened(steps, part).map(compilePatterns)));
    top.known = new LRUCache({
      maxSize: KNOWN_NAMES_CHARACTERS,
      sizeCalculation: (_, name) => name.length + 1,
    });
    return top;
  }

  get isEmpty(): boolean {
    return this.paths.length === 0;
  }

  /** What is left inside a field. Undefined if the field ends a path. */
  inside(name: string): FieldPaths | undefined {
    const known = this.known?.get(name);
    if (known) return known.inner;
    const inner = this.walk(name);
    this.known?.set(name, { inner });
    return inner;
  }

  private walk(name: string): FieldPaths | undefined {
    const left = stepsOf(name).reduce(
      (open, step) => open.map((path) => (path[0]?.(step) ? path.slice(1) : path)),
      this.paths,
    );
    if (left.some((path) => path.length === 0)) return undefined;
    return left.every((path, at) => path === this.paths[at]) ? this : new FieldPaths(left);
  }
}
