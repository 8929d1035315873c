import fc from "fast-check";
import { expect, test } from "vitest";
import { Access, fullGrant } from "./access";
import { needOfPatterns } from "./alert-access";
import { grant as grantSchema } from "./grants";
import { ROLES } from "./roles";

const SEED = { seed: 8, numRuns: 500 };

const patterns = fc.constantFrom("*", "*", "a*", "b", "!a*", "!*");
const name = fc.constantFrom(undefined, "a", "ab", "b", "c");
const role = fc.constantFrom(...ROLES);
const grants = fc.array(
  fc.record({ role, content: fc.boolean(), clusters: patterns, topics: patterns, groups: patterns }),
  { maxLength: 3 },
);
const need = fc
  .record({ role, content: fc.boolean(), cluster: name, topic: name, group: name, anyPart: fc.boolean() })
  .map((one) => (one.cluster === undefined ? { ...one, topic: undefined, group: undefined } : one));

test("a grant reaches only what its patterns match, and nothing cluster-wide", () => {
  const payments = { ...fullGrant("operator", true), clusters: "prod", topics: "payments-*, !*-keys" };
  const access = new Access([[payments, fullGrant("viewer", false)]]);
  const codeOf = (one) => access.denialOf({ cluster: "prod", ...one })?.code;

  expect(codeOf({ role: "operator", content: true, topic: "payments-in" })).toBeUndefined();
  expect(codeOf({})).toBeUndefined();
  expect(codeOf({ role: "operator", topic: "payments-keys" })).toBe("TOPIC_OUT_OF_SCOPE");
  expect(codeOf({ role: "operator", topic: "Payments-in" })).toBe("TOPIC_OUT_OF_SCOPE");
  expect(codeOf({ content: true, topic: "orders" })).toBe("TOPIC_CONTENT_FORBIDDEN");
  expect(codeOf({ role: "operator" })).toBe("WHOLE_CLUSTER_OUT_OF_SCOPE");
  expect(codeOf({ role: "operator", cluster: "test", anyPart: true })).toBe("CLUSTER_OUT_OF_SCOPE");
  expect(codeOf({ role: "operator", cluster: undefined })).toBe("OSPREY_OUT_OF_SCOPE");
  expect(codeOf({ role: "admin", topic: "payments-in" })).toBe("FORBIDDEN");
});

test("a personal token may do exactly what both it and its owner may", () => {
  fc.assert(
    fc.property(grants, grants, need, (own, owners, one) => {
      const both = new Access([own]).allows(one) && new Access([owners]).allows(one);
      expect(new Access([own, owners]).allows(one)).toBe(both);
    }),
    SEED,
  );
});

test("whoever keeps their access loses no right, and one more grant takes none away", () => {
  fc.assert(
    fc.property(grants, grants, need, (first, second, one) => {
      const [before, other, widened] = [first, second, [...second, ...first]].map(
        (list) => new Access([list]),
      );
      expect(widened.keeps(before)).toBe(true);
      if (!before.allows(one)) return;
      expect(widened.allows(one)).toBe(true);
      if (other.keeps(before)) expect(other.allows(one)).toBe(true);
    }),
    SEED,
  );
});

test.each([{ topic: "payments-*" }, { topics: "" }, { topics: " , " }])(
  "a grant with %j is refused, since it would mean every topic",
  (slip) => expect(grantSchema.safeParse({ role: "viewer", ...slip }).success).toBe(false),
);

test("only a silence of one named group can do with a narrowed grant", () => {
  expect(needOfPatterns({ clusters: "prod", names: "a\\*b" }, "lag")).toEqual({
    cluster: "prod",
    group: "a*b",
  });
  for (const names of ["a*", "a, b", "!a"]) {
    expect(needOfPatterns({ clusters: "prod", names }, "lag")).toEqual({ cluster: "prod" });
  }
  expect(needOfPatterns({ clusters: "prod", names: "a" })).toEqual({ cluster: "prod" });
  expect(needOfPatterns({ clusters: "pro*", names: "a" }, "lag")).toEqual({});
});

test.each(["!a-* !b-*", "!a-*; !b-*", "! a-*", "*, ！a-*", "!a|b"])(
  "%j would leave nothing out, and is refused",
  (list) => {
    for (const field of ["clusters", "topics", "groups"])
      expect(grantSchema.safeParse({ role: "viewer", [field]: list }).success).toBe(false);
  },
);

test("a backslash keeps a space in a name", () => {
  const access = new Access([[grantSchema.parse({ role: "viewer", groups: "!订单\\ 组" })]]);
  expect(["订单 组", "订单"].map((group) => access.allows({ cluster: "a", group }))).toEqual([false, true]);
});
