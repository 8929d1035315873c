import { connected, kafkajsClient, kafkajsDriver, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";
import { expect, test } from "../support/fixtures";

test("an open transaction shows what it holds back, and its abort frees the readers", async ({
  app,
  page,
  kafka,
  site,
}) => {
  await kafka.createTopic("ledger", 2);
  await kafka.produce("ledger", 2);
  const options = { ...PRODUCER_OPTIONS, transactionalId: "ledger-writer", transactionTimeout: 600_000 };

  await connected(kafkajsClient(site).producer(options), async (producer) => {
    const transaction = await producer.transaction();
    const messages = [0, 0, 1].map((partition) => ({ partition, value: "never committed" }));
    await transaction.send({ topic: "ledger", messages });
    await kafka.produce("ledger", 5);

    await app.open("transactions?search=ledger");
    const row = app.row("ledger-writer");
    await expect(row).toContainText("Open");
    await expect(row).toContainText("partitions 0, 1");
    expect(await app.column(page.getByRole("table"), "Held back")).toEqual(["8"]);
    await row.getByRole("button", { name: "Abort" }).click();
    await expect.poll(() => app.column(app.dialog, "Open since offset")).toEqual(["2", "0"]);
    await app.confirm("ledger-writer", "Abort transaction");
    await expect(app.toast("The transaction is aborted.")).toBeVisible();
    await expect(row).toBeHidden();

    await expect(transaction.commit()).rejects.toThrow(/epoch|fenced/i);
  });
  const read = await kafkajsDriver.consume(site, { topic: "ledger", group: "ledger-reader", count: 7 });
  expect(read).toEqual(Array(7).fill("null:a message"));
});
