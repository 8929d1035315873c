import { expect, test } from "vitest";
import { freePort } from "@/e2e/support/network";
import { describeEnsemble, readMember } from "./zookeeper";

const SRVR =
  "Zookeeper version: 3.8.4-abc, built on a day\nLatency min/avg/max: 0/1.25/31\nConnections: 4\nMode: leader\n";
const MNTR =
  "zk_version\t3.8.4-abc\nzk_server_state\tleader\nzk_avg_latency\t1.25\nzk_max_latency\t31\nzk_num_alive_connections\t4\nzk_synced_followers\t2\n";
const refused = (word) => `${word} is not executed because it is not in the whitelist.\n`;

test("either word alone tells a member's role, connections and latency", () => {
  const told = {
    problem: null,
    role: "leader",
    version: "3.8.4",
    connections: 4,
    meanLatencyMs: 1.25,
    maxLatencyMs: 31,
  };
  expect(readMember("a:1", SRVR, refused("mntr"))).toMatchObject({ ...told, syncedFollowers: null });
  expect(readMember("a:1", refused("srvr"), MNTR)).toMatchObject({ ...told, syncedFollowers: 2 });
});

test("a member that tells nothing says why", async () => {
  const alone = "This ZooKeeper instance is not currently serving requests\n";
  expect(readMember("a:1", alone, alone).problem).toBe("not-serving");
  expect(readMember("a:1", refused("srvr"), refused("mntr")).problem).toBe("not-allowed");

  const address = `127.0.0.1:${await freePort()}`;
  expect(await describeEnsemble(`${address}/kafka`)).toMatchObject([{ address, problem: "unreachable" }]);
});
