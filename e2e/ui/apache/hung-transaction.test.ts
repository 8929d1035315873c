import kafkajs from "kafkajs";
import { readTopic } from "@/e2e/support/clients";
import { kafkaTool } from "@/e2e/support/kafka-tools";
import { poll } from "@/e2e/support/poll";
import { ask } from "@/e2e/support/raw-connection";
import { CoordinatorType } from "@/lib/wire/enums";
import { FindCoordinator, InitProducerId, Produce } from "@/lib/wire/messages";
import { buildBatch } from "@/lib/wire/records";
import { expect, test } from "../support/fixtures";

/** The last version under which a write does not add its partition to the transaction. */
const PRODUCE_WITHOUT_ADDING = 11;
/** Without this check, Kafka lets a transaction hang as it did before 3.6. The embedded broker always checks. */
const CHECK = "transaction.partition.verification.enable";

/** Writes a transactional record that its coordinator is never told of, and gives the producer's id. */
async function hang(port: number, transactionalId: string, topic: string) {
  const lookUp = { keyType: CoordinatorType.Transaction, coordinatorKeys: [transactionalId] };
  await poll(
    () => ask(port, FindCoordinator, lookUp),
    ({ coordinators }) => coordinators[0].errorCode === 0,
  );
  const { producerId, producerEpoch } = await poll(
    () => ask(port, InitProducerId, { transactionalId, transactionTimeoutMs: 60_000 }, 4),
    ({ errorCode }) => errorCode === 0,
  );
  const record = { timestamp: Date.now() - 600_000, value: Buffer.from("hung") };
  const records = buildBatch([record], { producerId, producerEpoch, baseSequence: 0, transactional: true });
  const topicData = [{ name: topic, partitionData: [{ index: 0, records }] }];
  await poll(
    () =>
      ask(port, Produce, { transactionalId, acks: -1, timeoutMs: 30_000, topicData }, PRODUCE_WITHOUT_ADDING),
    ({ responses }) => responses[0].partitionResponses[0].errorCode === 0,
  );
  return producerId;
}

test("a hung transaction is found as kafka-transactions finds it, and its abort frees the readers", async ({
  app,
  page,
  kafka,
  site,
}) => {
  const { bootstrapServers } = site;
  const configure = (configEntries) =>
    kafka.admin.alterConfigs({
      validateOnly: false,
      resources: [{ type: kafkajs.ConfigResourceTypes.BROKER, name: "0", configEntries }],
    });
  await kafka.createTopic("stuck");
  await kafka.produce("stuck", 1);
  await configure([{ name: CHECK, value: "false" }]);
  const producerId = await hang(Number(bootstrapServers.split(":")[1]), "careless", "stuck");
  await configure([]);
  await kafka.produce("stuck", 2);
  const args = `--bootstrap-server ${bootstrapServers} find-hanging --topic stuck --max-transaction-timeout 1`;
  const theirs = await kafkaTool("transactions", args.split(" "));
  expect(theirs).toMatch(new RegExp(`stuck\\s+0\\s+${producerId}\\s`));

  await app.open("transactions?search=stuck");
  await expect(app.row("careless")).toContainText("Hung");
  expect(await app.column(page.getByRole("table"), "Held back")).toEqual(["3"]);
  await app.button("Abort").click();
  await app.confirm("careless", "Abort transaction");

  await expect(app.toast("The transaction is aborted.")).toBeVisible();
  expect(await readTopic(site, "stuck")).toEqual(Array(3).fill(":a message"));
});
