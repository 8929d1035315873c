import { test } from "vitest";
import { workThroughZooKeeperCluster } from "./zookeeper-suite";

test("lag and every change work on Kafka 3.9 with ZooKeeper", () => workThroughZooKeeperCluster("3.9.1"));
