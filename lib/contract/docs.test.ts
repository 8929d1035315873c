import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { contract } from "./index";

test("docs/api.md lists every operation with its role, and no other", () => {
  const declared = Object.values(contract)
    .flatMap((subject) => Object.values(subject))
    .map(({ "~orpc": { route, meta } }) => `| \`${route.method} ${route.path}\` | ${meta.role} |`);

  const documented = readFileSync("docs/api.md", "utf8")
    .replace(/ +/g, " ")
    .match(/^\| `[A-Z]+ \/.*?` \| \w+ \|/gm);
  expect(documented.sort()).toEqual(declared.sort());
});
