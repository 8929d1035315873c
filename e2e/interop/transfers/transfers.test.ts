import { describe } from "vitest";
import { KINDS, watchCluster } from "../lag-support";
import { accessTests } from "./access";
import { fileTests } from "./files";
import { produceTests } from "./produce";
import { replayTests } from "./replay";
import { sqlTests } from "./sql";
import { transfersOn } from "./support";

// They share a cluster, since starting Apache Kafka takes longer than most of them.
describe.each(KINDS)("on %s", (kind) => {
  const kafka = watchCluster(kind);
  const on = transfersOn(kafka);
  describe("produce", () => produceTests(kafka, on));
  describe("files", () => fileTests(kafka, on));
  describe("replay", () => replayTests(kafka, on));
  describe("SQL", () => sqlTests(kafka, on));
  describe("access", () => accessTests(kafka, on));
});
