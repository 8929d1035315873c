import { expect, test } from "vitest";
import { contract } from "./index";
import { PARTS_OF_A_CLUSTER } from "./operation";

test("every change to a cluster is declared so that the read-only mark stops it", () => {
  const changes = Object.values(contract)
    .flatMap((subject) => Object.values(subject).map((operation) => operation["~orpc"]))
    .filter(({ route, meta }) => meta.audit && route.path.startsWith("/clusters/"));

  expect(changes.length).toBeGreaterThan(0);
  for (const { route, meta } of changes) expect(PARTS_OF_A_CLUSTER, route.path).toContain(meta.resource);
});
