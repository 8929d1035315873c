import type { ASTNode } from "@marcbachmann/cel-js";
import { refusal } from "@/lib/contract/errors";

const BUDGET_MB = 64;
const LIST_ITEM_BYTES = 8;

/** The library's own hook for how a node is evaluated. */
type Hooked = ASTNode & { meta: { evaluate(...parts: unknown[]): unknown } };

let left = 0;

/**
 * A short expression can double a value until one allocation ends the whole process, which no heap limit
 * catches. So all that it builds for one message is counted.
 */
export const budget = {
  renew(): void {
    left = BUDGET_MB * 2 ** 20;
  },

  spend(bytes: number): void {
    left -= bytes;
    if (left < 0) throw refusal("FILTER_TOO_LARGE", { megabytes: BUDGET_MB });
  },

  /** For a node that has been checked and not yet evaluated. */
  count(node: ASTNode): void {
    if (node.op !== "+" && node.op !== "call" && node.op !== "rcall") return;
    const { meta } = node as Hooked;
    const { evaluate } = meta;
    meta.evaluate = (evaluator, self, context) => {
      const value = evaluate(evaluator, self, context);
      if (Array.isArray(value)) budget.spend(value.length * LIST_ITEM_BYTES);
      else if (typeof value === "string" || value instanceof Uint8Array) budget.spend(value.length);
      return value;
    };
  },
};
