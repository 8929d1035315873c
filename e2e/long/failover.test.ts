import { expect, test } from "vitest";
import { seeded } from "@/broker/testing/random";
import { survivesFailover } from "@/e2e/support/failover";

test("200 random stops and starts, a wiped folder and a reassignment lose and double nothing", async () => {
  await expect(survivesFailover(200, seeded(2).below)).resolves.toBeUndefined();
});
