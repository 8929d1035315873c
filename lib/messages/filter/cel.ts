import { type ASTNode, Environment, EvaluationError, ParseError } from "@marcbachmann/cel-js";
import { parse } from "lossless-json";
import { LRUCache } from "lru-cache";
import type { RE2JS } from "re2js";
import { isRefusal, refusal } from "@/lib/contract/errors";
import { isShownAsJson } from "@/lib/contract/messages-formats";
import type { DecodedRecord } from "../decode/decoder";
import { looksLikeJson, type Part } from "../decode/part";
import { budget } from "./cel-budget";
import type { Condition } from "./index";
import { compileRegex } from "./regex";

const MAX_REASON_LENGTH = 200;
const SEARCHES = ["contains", "startsWith", "endsWith"];

const patterns = new LRUCache<string, RE2JS>({ max: 100, memoMethod: (pattern) => compileRegex(pattern) });

function joinCounted(texts: string[], separator: string): string {
  if (texts.some((text) => typeof text !== "string")) throw new EvaluationError("join takes only strings");
  budget.spend(texts.reduce((sum, text) => sum + text.length + separator.length, 0));
  return texts.join(separator);
}

const environment = new Environment({ homogeneousAggregateLiterals: false, enableOptionalTypes: true })
  .registerVariable("key", "dyn")
  .registerVariable("value", "dyn")
  .registerVariable("headers", "map<string, dyn>")
  .registerVariable("partition", "int")
  .registerVariable("offset", "int")
  .registerVariable("timestamp", "google.protobuf.Timestamp")
  .registerFunction("string.matchesRe2(string): bool", (text, pattern) => patterns.memo(pattern).test(text))
  .registerFunction("list<string>.joinCounted(): string", (texts) => joinCounted(texts, ""))
  .registerFunction("list<string>.joinCounted(string): string", joinCounted);

// JSON writes one price as 2 and the next as 2.5, so arithmetic has to take both.
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};
for (const [sign, apply] of Object.entries(ARITHMETIC)) {
  for (const signature of [`int ${sign} double: double`, `double ${sign} int: double`]) {
    environment.registerOperator(signature, (a, b) => apply(Number(a), Number(b)));
  }
}

/** Maps, since the library takes an object with a field named `constructor` for a class. */
function toCel(node: unknown): unknown {
  if (typeof node === "number") return Number.isSafeInteger(node) ? BigInt(node) : node;
  if (typeof node !== "object" || node === null) return node;
  if (Array.isArray(node)) return node.map(toCel);
  const fields = new Map<string, unknown>();
  for (const name in node) fields.set(name, toCel(node[name as keyof object]));
  return fields;
}

const exactNumber = (digits: string) => (/^-?\d+$/.test(digits) ? BigInt(digits) : Number(digits));

function contentOf(part: Part | null): unknown {
  if (!part) return null;
  const { format, text } = part;
  if (format === "integer") return BigInt(text);
  if (format === "bytes") return Buffer.from(text, "hex");
  if (!isShownAsJson(format) && !(format === "text" && looksLikeJson(text))) return text;
  try {
    // The built-in parser is several times as fast, and exact up to 15 digits.
    if (!/\d{16}/.test(text)) return toCel(JSON.parse(text));
    return toCel(parse(text, null, { parseNumber: exactNumber, onDuplicateKey: ({ newValue }) => newValue }));
  } catch {
    return text;
  }
}

const VARIABLES: Record<string, (record: DecodedRecord) => unknown> = {
  key: ({ key }) => contentOf(key),
  value: ({ value }) => contentOf(value),
  headers: ({ headers }) => new Map(headers.map(({ key, value }) => [key, contentOf(value)])),
  partition: ({ partition }) => BigInt(partition),
  offset: ({ offset }) => BigInt(offset),
  timestamp: ({ timestamp }) => new Date(timestamp),
};

function* nodesOf(tree: unknown): Generator<ASTNode> {
  if (Array.isArray(tree)) for (const branch of tree) yield* nodesOf(branch);
  else if (typeof tree === "object" && tree !== null && "op" in tree) {
    yield tree as ASTNode;
    yield* nodesOf((tree as ASTNode).args);
  }
}

function isField(node: ASTNode): boolean {
  if (node.op === "." || node.op === "[]") return isField(node.args[0]);
  return node.op === "id" && ["key", "value", "headers"].includes(node.args);
}

/** The strings that a message must hold for the expression to be true. */
function requiredBy(node: ASTNode): string[] {
  const inField = (field: ASTNode, text: ASTNode | undefined) =>
    isField(field) && text?.op === "value" && typeof text.args === "string" && text.args ? [text.args] : [];
  if (node.op === "&&") return node.args.flatMap(requiredBy);
  if (node.op === "==") return [...inField(...node.args), ...inField(node.args[1], node.args[0])];
  return node.op === "rcall" && SEARCHES.includes(node.args[0]) ? inField(node.args[1], node.args[2][0]) : [];
}

function parseCondition(source: string) {
  const refuse = (detail: string) =>
    refusal("INVALID_CEL", { detail: detail.replace(/(matches)Re2|(join)Counted/, "$1$2") });
  try {
    const expression = environment.parse(source);
    for (const node of nodesOf(expression.ast)) {
      if (node.op === "rcall" && node.args[0] === "join") node.args[0] = "joinCounted";
      if (node.op !== "rcall" || node.args[0] !== "matches") continue;
      // The library's own runs JavaScript's regular expressions, which backtrack.
      node.args[0] = "matchesRe2";
      const [pattern] = node.args[2];
      if (pattern?.op === "value" && typeof pattern.args === "string") patterns.memo(pattern.args);
    }
    const { error, type } = expression.check();
    if (error) throw refuse(error.summary);
    if (type !== "bool" && type !== "dyn") throw refuse(`It gives ${type}, not true or false`);
    for (const node of nodesOf(expression.ast)) budget.count(node);
    return expression;
  } catch (error) {
    throw error instanceof ParseError ? refuse(error.summary) : error;
  }
}

/** A message that the expression fails on, for lack of a field perhaps, is no match, and is reported. */
export function compileCel(source: string, onUndecided: (reason: string) => void): Condition {
  const expression = parseCondition(source);
  const named = new Set([...nodesOf(expression.ast)].map((node) => node.op === "id" && node.args));
  const used = Object.entries(VARIABLES).filter(([name]) => named.has(name));

  function holds(record: DecodedRecord): boolean {
    const variables: Record<string, unknown> = {};
    for (const [name, read] of used) variables[name] = read(record);
    let reason = "The result is not true or false";
    budget.renew();
    try {
      const result = expression(variables);
      if (typeof result === "boolean") return result;
    } catch (error) {
      if (isRefusal(error) && error.code === "FILTER_TOO_LARGE") throw error;
      reason = error instanceof EvaluationError ? error.summary : (error as Error).message;
    }
    onUndecided(reason.slice(0, MAX_REASON_LENGTH));
    return false;
  }
  return { holds, literals: requiredBy(expression.ast).map((text) => ({ text, ignoreCase: false })) };
}
