import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { startConnectWorker } from "@/e2e/support/connect-worker";
import { freePort } from "@/e2e/support/network";
import { apiClient } from "@/e2e/support/osprey";
import { expect, test } from "../support/fixtures";
import { Traffic } from "../support/traffic";

test.use({ failingRequests: true });

test("a connector's life on a real worker, with a failed task and its alert", async ({ launch, page }) => {
  test.setTimeout(300_000);
  const port = await freePort();
  const app = await (await launch({ args: ["--connect", `local=http://127.0.0.1:${port}`] })).signIn();
  const { api, bootstrapServers, url } = app.osprey;
  const [connector, pin] = ["journal 订单#1", "s3cret-pin"];
  const path = `/connectors/${encodeURIComponent(connector)}`;
  await app.open("connectors");
  await expect(page.getByText("Kafka Connect is not answering.")).toBeVisible();

  const worker = await startConnectWorker(bootstrapServers, port);
  const states = async () => (await worker.get(`${path}/status`)).tasks.map(({ state }) => state);
  const file = join(worker.folder, "later", "journal.txt");
  const journal = () => readFile(file, "utf8").catch(() => "");
  const firing = async () =>
    (await api.alerts.list({})).items.filter(({ type }) => type === "connector-failed");
  try {
    await Traffic.during(bootstrapServers, async (kafka) => {
      await kafka.admin.createTopics({ topics: [{ topic: "entries", numPartitions: 1 }] });
      await app.button("Create connector").click();
      await app.button("Paste JSON or properties").click();
      const config = { "connector.class": "JournalSink", topics: "entries", "tasks.max": "none", pin };
      await app.dialog.getByLabel("JSON or properties").fill(JSON.stringify({ name: connector, config }));
      await expect(app.field("tasks.max")).toHaveAccessibleDescription(/Not a number/);
      await app.field("tasks.max").fill("1");
      await expect(app.field("file")).toHaveAccessibleDescription(/Missing required configuration/);
      await expect(app.button("Create connector")).toBeDisabled();
      await app.field("file").fill(file);
      await expect(app.dialog).toContainText("The worker accepts these settings.");
      await app.button("Create connector").click();
      await expect(app.stat("Running tasks")).toHaveText("1 of 1");
      expect(await worker.get(`${path}/config`)).toEqual({
        ...config,
        name: connector,
        "tasks.max": "1",
        file,
      });

      await kafka.produce("entries", 3);
      await expect(page.getByRole("alert").filter({ hasText: "Task 0 has failed." })).toContainText(
        "with [hidden]",
      );
      await expect
        .poll(firing)
        .toMatchObject([{ text: `Connector ${connector} has 1 of 1 tasks failed, with IOException.` }]);
      const viewer = apiClient(url, { authorization: `Bearer ${await app.osprey.createToken("viewer")}` });
      const { tasks } = await viewer.connectors.get({ cluster: "local", connector });
      expect(tasks[0].failure).toEqual({ exception: "IOException", cause: null, trace: null });

      await app.open("connectors");
      await expect(app.row(connector)).toContainText("1 task failed");
      await app.link(connector).click();
      await mkdir(join(worker.folder, "later"));
      await app.button("Restart what failed").click();
      await expect.poll(async () => (await journal()).split(pin)).toHaveLength(4);
      await expect.poll(firing).toEqual([]);
      await expect(app.stat("Lag")).toHaveText("0");

      await app.button("Pause").click();
      await expect.poll(states).toEqual(["PAUSED"]);
      await kafka.produce("entries", 5);
      await expect(app.stat("Lag")).toHaveText("5");
      await expect.poll(() => app.column(app.card("Tasks"), "Lag")).toEqual(["5"]);
      await app.button("Resume").click();
      await expect.poll(async () => (await journal()).split(pin)).toHaveLength(9);

      await app.choose("Actions", "Edit settings");
      await app.field("tasks.max").fill("2");
      await app.button("Save").click();
      await expect(app.stat("Running tasks")).toHaveText("2 of 2");
      expect(await worker.get(`${path}/config`)).toMatchObject({ "tasks.max": "2", pin });
      await app.button("Restart task 1").click();
      await expect(app.toast("It was told to restart.").last()).toBeVisible();

      await page.reload();
      await app.ready();
      expect(await page.content()).not.toContain(pin);
      await app.choose("Actions", "Delete connector");
      await app.confirm(connector, "Delete connector");
      await expect(page.getByText("There is no connector yet.")).toBeVisible();
      expect(await worker.get("/connectors")).toEqual([]);
      const audit = JSON.stringify(await api.audit.list({}));
      expect(audit).toContain("connector.update");
      expect(audit + app.osprey.output()).not.toContain(pin);
    });
  } finally {
    await worker.stop();
  }
});
