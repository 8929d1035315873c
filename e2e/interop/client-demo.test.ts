import { expect, test } from "vitest";
import { KINDS, PATIENT, watchCluster } from "./lag-support";

const kafka = watchCluster(KINDS[0]);
const local = { cluster: "local" };

const groupNames = async () => (await kafka.admin.listGroups()).groups.map(({ groupId }) => groupId).sort();
const topicNames = async () =>
  (await kafka.admin.listTopics()).filter((name) => !name.startsWith("__")).sort();
const endOf = async (topic) => (await kafka.admin.fetchTopicOffsets(topic))[0].high;

test("the demo shows a healthy, a lagging and a stalled group, and leaves what is not its own alone", async () => {
  await kafka.createTopic("demo.orders");
  await kafka.write("demo.orders", 5);
  await kafka.commit("demo.billing", "demo.orders", 2);

  const [started] = await Promise.all([kafka.api.demo.start(local), kafka.api.demo.start(local)]);
  expect(started).toEqual({
    state: "running",
    topics: ["demo.orders-2", "demo.payments", "demo.page-views", "demo.stock"],
    groups: ["demo.fulfilment", "demo.analytics", "demo.billing-2"],
  });
  await kafka.expectGroup("demo.fulfilment", {
    memberCount: 3,
    status: expect.stringMatching(/caught-up|keeping-up/),
  });
  await kafka.expectGroup("demo.analytics", { memberCount: 2, status: "falling-behind" });
  await kafka.expectGroup("demo.billing-2", {
    status: "stalled",
    causes: [{ code: "stuck-partition", partition: 1 }],
  });
  const { groups } = await kafka.admin.describeGroups(["demo.fulfilment"]);
  expect(groups).toMatchObject([{ protocolType: "consumer", members: [{}, {}, {}] }]);

  // While the demo runs, a user takes over one of its topic names.
  await kafka.admin.deleteTopics({ topics: ["demo.stock"] });
  await expect.poll(topicNames, PATIENT).not.toContain("demo.stock");
  await kafka.createTopic("demo.stock");
  await kafka.samples(3);

  expect((await kafka.api.demo.stop(local)).state).toBe("stopped");
  await kafka.expectGroup("demo.analytics", { state: "Empty", status: "stopped" });
  const end = await endOf("demo.page-views");
  await kafka.commit("demo.fulfilment", "demo.orders", 1);
  await kafka.osprey.kill("SIGTERM");
  await kafka.osprey.start();
  expect((await kafka.api.demo.get(local)).state).toBe("stopped");
  expect(await endOf("demo.page-views")).toBe(end);

  expect(await kafka.api.demo.remove(local)).toEqual({ state: "absent", topics: [], groups: [] });
  expect(await topicNames()).toEqual(["demo.orders", "demo.stock"]);
  expect(await groupNames()).toEqual(["demo.billing", "demo.fulfilment"]);
  expect([await endOf("demo.orders"), await endOf("demo.stock")]).toEqual(["5", "0"]);
  await kafka.expectGroup("demo.billing", { lag: "3" });
});
