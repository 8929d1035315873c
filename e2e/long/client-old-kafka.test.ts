import { test } from "vitest";
import { workThroughZooKeeperCluster } from "@/e2e/interop/zookeeper-suite";

test("lag and every change work on Kafka 2.8 with ZooKeeper", () => workThroughZooKeeperCluster("2.8.2"));
