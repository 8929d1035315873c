import { expect, test } from "vitest";
import { contract } from "./index";
import { PARTS_OF_A_CLUSTER } from "./operation";

test("every change to a cluster is declared so that the read-only mark stops it", () => {
  const changes = Object.values(contract)
    .flatMap((subject) => Object.values(subject).map((operation) => operation["~orpc"]))
    .filter(({ route, meta }) => meta.audit && route.path.startsWith("/clusters/"));

  expect(changes.length).toBeGreaterThan(0);
  const unstopped = changes.filter(({ meta }) => !PARTS_OF_A_CLUSTER.includes(meta.resource));
  // A topic's formats are kept in Osprey's database, and the cluster never hears of them.
  expect(unstopped.map(({ meta }) => meta.audit.action)).toEqual(["topic.formats"]);
});
