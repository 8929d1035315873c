import fc from "fast-check";
import { expect, test } from "vitest";
import { OPERATIONS_ON } from "@/lib/contract/acls-rules";
import { aclKey, coversName, judge } from "@/lib/wire/acls";
import { rightsOf, toAcls, toRules } from "./rules";

const rules = fc.array(
  fc.record({
    principal: fc.constantFrom("User:ada", "User:bob", "User:*"),
    host: fc.constantFrom("*", "10.0.0.1"),
    permission: fc.constantFrom("Allow", "Allow", "Deny"),
    resourceType: fc.constant("Topic"),
    patternType: fc.constantFrom("Literal", "Prefixed"),
    resourceName: fc.constantFrom("*", "a", "ab", "abc", "b"),
    operations: fc.subarray(["All", "Read", "Write", "Describe", "AlterConfigs"], {
      minLength: 1,
      maxLength: 2,
    }),
  }),
);

test("rules hold exactly the ACLs that they were made from", () => {
  const keys = (acls) => new Set(acls.map(aclKey));
  const property = fc.property(rules, (some) => {
    expect(keys(toAcls(toRules(toAcls(some))))).toEqual(keys(toAcls(some)));
  });
  fc.assert(property, { seed: 8 });
});

test("each row of a principal's rights is the authorizer's verdict on a name that only it stands for", () => {
  const property = fc.property(rules, (some) => {
    const acls = toAcls(some);
    for (const { patternType, resourceName, host, allowed, denied } of rightsOf(acls, "User:ada")) {
      const name = patternType === "Prefixed" ? `${resourceName}~` : resourceName.replace("*", "~");
      const covering = acls.filter((acl) => coversName(acl, name));
      const having = (verdict) =>
        OPERATIONS_ON.Topic.filter(
          (operation) => judge(covering, { principal: "User:ada", host }, operation) === verdict,
        );
      expect({ allowed, denied }).toEqual({ allowed: having("allowed"), denied: having("denied") });
    }
  });
  fc.assert(property, { seed: 8 });
});
