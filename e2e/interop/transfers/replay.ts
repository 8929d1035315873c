import { expect, onTestFinished, test } from "vitest";
import { startBackground } from "@/e2e/support/background";
import { springProgram } from "@/e2e/support/clients/programs";
import { startOsprey } from "@/e2e/support/osprey";
import { outcomeOf } from "@/e2e/support/people";
import { PATIENT } from "../lag-support";
import { times } from "../messages-support";
import { AWKWARD, withoutTimes } from "./support";

export function replayTests(kafka, on) {
  const { preview, replay, cancel, expectReplay, deadLetter, stored, fill, send, countOf } = on;

  test("it sends what the preview counted, with the same bytes and new timestamps", async () => {
    await Promise.all([fill("source", AWKWARD, 2), kafka.createTopic("copy", 2)]);
    const originals = await stored("source");
    await kafka.commit("receiver", "copy", 0);
    const input = { fromTopic: "source", partitioning: "same" };
    await expect
      .poll(() => preview("copy", input), PATIENT)
      .toMatchObject({ count: 6, tombstones: 1, groups: [{ group: "receiver", memberCount: 0 }] });
    const { until } = await preview("copy", input);
    await send("source", [{ value: "came after the preview" }]);

    const started = await replay("copy", { ...input, until });
    const partitions = [0, 1].map((partition) => ({ partition, count: 3, lastOffset: "2" }));
    await expectReplay(started, { state: "done", sent: 6, partitions });
    const copies = await stored("copy");
    expect(withoutTimes(copies)).toEqual(withoutTimes(originals));
    expect(Math.min(...copies.map(({ timestamp }) => timestamp))).toBeGreaterThanOrEqual(started.startedAt);
  });

  test("a search result goes no faster than its rate, also to its own topic", async () => {
    await fill(
      "loop",
      times(100, (index) => ({ value: `{"n":${index}}` })),
    );
    const started = await replay("loop", { fromTopic: "loop", cel: "value.n % 2 == 0", ratePerSecond: 100 });
    const { startedAt, endedAt } = await expectReplay(started, { state: "done", count: 50, sent: 50 });
    // Five steps of a tenth of a second, with no wait after the last.
    expect(endedAt - startedAt).toBeGreaterThanOrEqual(390);
    expect(await countOf("loop")).toBe(150);
  });

  test("a cancelled one reports exactly what it sent, and one that would fail halfway sends nothing", async () => {
    const messages = times(2000, (index) => ({ key: index === 1500 ? null : "k", value: "a" }));
    await Promise.all([
      fill("long", messages),
      kafka.createTopic("cut-short"),
      kafka.createTopic("keyed", 1, { "cleanup.policy": "compact" }),
    ]);
    const { id } = await replay("cut-short", { fromTopic: "long", ratePerSecond: 10 });
    await expect.poll(() => countOf("cut-short"), PATIENT).toBeGreaterThan(1);
    const report = await cancel("cut-short", { id });
    expect(report).toMatchObject({ state: "cancelled", count: 2000, sent: await countOf("cut-short") });

    await expect(replay("keyed", { fromTopic: "long" })).rejects.toThrow(/^Offset 1500 .* no key/);
    expect(await countOf("keyed")).toBe(0);
  });

  test("to another cluster, each schema id must mean the same there", async () => {
    const [hub, farRegistry] = await Promise.all([1, 2].map(() => startOsprey({ pages: false })));
    onTestFinished(() => Promise.all([hub.stop(), farRegistry.stop()]));
    const { api } = hub;
    const { registryUrl } = await farRegistry.api.schemas.list({ cluster: "local" });
    const settings = { bootstrapServers: kafka.bootstrapServers, schemaRegistryUrl: registryUrl };
    await Promise.all([api.connections.create({ cluster: "far", settings }), kafka.createTopic("abroad")]);
    await api.topics.create({ cluster: "local", topic: "home", partitions: 1 });
    const register = (to, subject, type) =>
      to.api.schemas.register({ cluster: "local", subject, schema: `"${type}"` });
    for (const type of ["long", "int", "double"]) {
      await register(hub, type, type);
      await api.transfers.produce({
        cluster: "local",
        topic: "home",
        value: "7",
        valueSchema: { subject: type },
      });
    }
    for (const type of ["long", "string"]) await register(farRegistry, type, type);

    const input = { cluster: "far", topic: "abroad", fromCluster: "local", fromTopic: "home" };
    await expect
      .poll(async () => (await api.transfers.previewReplay(input)).schemas.map((it) => it.status), PATIENT)
      .toEqual(["same", "different", "missing"]);
    expect(await outcomeOf(api.transfers.replay(input))).toBe("SCHEMA_IDS_DIFFER");
    await expectReplay(await api.transfers.replay({ ...input, to: "0" }), { state: "done", sent: 1 }, api);
    expect(await stored("abroad")).toMatchObject([{ value: Buffer.from([0, 0, 0, 0, 1, 14]) }]);
  });

  test("Spring's dead letter names its origin, and Spring gets it again from a replay there", async ({
    skip,
  }) => {
    skip(kafka.cluster !== "local", "the headers are the same on any cluster");
    const application = startBackground(
      ...(await springProgram(
        `--spring.kafka.bootstrap-servers=${kafka.bootstrapServers}`,
        "--spring.kafka.consumer.auto-offset-reset=earliest",
        "--logging.level.root=warn",
      )),
    );
    onTestFinished(() => application.kill());
    await application.waitForOutput("poison given up");

    const found = (await deadLetter("orders-dlt")).deadLetter;
    expect(found).toMatchObject({
      source: "spring",
      topic: "orders",
      failedIn: "shipping",
      exception: "java.lang.IllegalStateException",
      message: expect.stringContaining("cannot ship poison"),
    });
    const { topic, partition, offset } = found;
    const original = await kafka.api.messages.get({ cluster: kafka.cluster, topic, partition, offset });
    expect(original.value).toBe("poison");
    expect((await preview(topic, { fromTopic: "orders-dlt" })).origins).toEqual([{ topic, count: 1 }]);
    await replay(topic, { fromTopic: "orders-dlt" });
    await expect.poll(() => application.output().match(/poison tried on orders$/gm), PATIENT).toHaveLength(2);
  });
}
