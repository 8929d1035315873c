import { expect, onTestFinished, test } from "vitest";
import { connected, kafkajsClient } from "@/e2e/support/clients/kafkajs";
import { startOsprey } from "@/e2e/support/osprey";
import { PATIENT } from "./lag-support";
import { messagesOn, times, valuesOf } from "./messages-support";

test("with a broker that is silent or dead, a read says what it lacks, and a tail makes up for it", async () => {
  const osprey = await startOsprey({ pages: false, args: ["--brokers", "3", "--broker-port", "0"] });
  onTestFinished(osprey.stop);
  const { api } = osprey;
  const cluster = "local";
  const overview = () => api.overview.get({ cluster });
  await expect.poll(async () => (await overview()).counts.brokersUp, PATIENT).toBe(3);
  const client = kafkajsClient(await overview());
  const { list, search, tail, send } = messagesOn({ api, cluster, client });
  const ids = (await api.brokers.list({ cluster })).items.map(({ id }) => id);
  const replicaAssignment = ids.map((id, partition) => ({ partition, replicas: [id] }));
  await connected(client.admin(), (admin) =>
    admin.createTopics({ topics: [{ topic: "spread", replicaAssignment }] }),
  );
  await send(
    "spread",
    times(3, (partition) => ({ partition, value: `on ${partition}` })),
  );
  const control = (action) => api.brokers.control({ cluster, broker: ids[2], action });

  for (const action of ["pause", "stop"]) {
    await control(action);
    await expect.poll(async () => (await overview()).counts.brokersUp, PATIENT).toBe(2);
    for (const page of [await list("spread"), await search("spread", { contains: "on" })]) {
      expect(valuesOf(page).sort()).toEqual(["on 0", "on 1"]);
      expect(page).toMatchObject({ partial: true, scanned: { missingPartitions: [2] } });
    }
  }

  const seen = [];
  const events = await tail("spread", { from: "earliest" });
  expect((await events.next()).value.scanned.missingPartitions).toEqual([2]);
  await control("start");
  for await (const event of events) {
    if (seen.push(...valuesOf(event)) >= 3) break;
  }
  expect(seen.sort()).toEqual(["on 0", "on 1", "on 2"]);
});
