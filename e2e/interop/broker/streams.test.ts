import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startBackground } from "@/e2e/support/background";
import { startBrokerUnderTest } from "@/e2e/support/broker-under-test";
import { readTopic } from "@/e2e/support/clients";
import { accessEnvironment } from "@/e2e/support/clients/job";
import { connected, createTopics, kafkajsClient, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";
import { javaProgram } from "@/e2e/support/clients/programs";

const MINUTE_MS = 60_000;
const START_MS = Math.floor(Date.now() / MINUTE_MS - 60) * MINUTE_MS;
const CITIES = { ada: "london", grace: "new-york", edsger: "austin", alan: "london", barbara: "new-york" };
const WORDS = "the osprey dives for fish and carries its catch head first".split(" ");

const sentences = Array.from({ length: 900 }, (_, index) => ({
  author: Object.keys(CITIES)[index % 5],
  words: [index, index * 7, index * index].map((pick) => WORDS[pick % WORDS.length]),
  timeMs: START_MS + 1_000 * (index + 1),
}));

/** Each application, with the keys that it counts for a sentence. */
const APPLICATIONS = [
  { name: "DslWordCount", output: "dsl-counts", keys: ({ words }) => words },
  {
    name: "ProcessorWordCount",
    output: "processor-counts",
    keys: ({ author, words }) => words.map((word) => `${author}/${word}`),
  },
  {
    name: "WindowedJoinCount",
    output: "windowed-counts",
    keys: ({ author, timeMs }) => [`${CITIES[author]}/${timeMs - (timeMs % MINUTE_MS)}`],
  },
];

/** Without a cache every step of every count is emitted, so a loss or a repeat anywhere shows. */
function expectedUpdates({ keys }, sentenceCount) {
  const counts = {};
  const keyed = sentences.slice(0, sentenceCount).flatMap(keys);
  return keyed
    .map((key) => {
      counts[key] = (counts[key] ?? 0) + 1;
      return `${key}:${counts[key]}`;
    })
    .sort();
}

test("three Streams applications count exactly once, across kill -9 of the broker and a restore", async () => {
  const broker = await startBrokerUnderTest();
  onTestFinished(broker.stop);
  await createTopics(broker, 2, "sentences", "cities", ...APPLICATIONS.map(({ output }) => output));

  const send = (topic, messages) =>
    connected(kafkajsClient(broker).producer(PRODUCER_OPTIONS), (producer) =>
      producer.send({ topic, messages }),
    );
  const sendSentences = (from, to) =>
    send(
      "sentences",
      sentences.slice(from, to).map(({ author, words, timeMs }) => ({
        key: author,
        value: words.join(" "),
        timestamp: `${timeMs}`,
      })),
    );

  async function startWithEmptyState({ name }) {
    const environment = accessEnvironment(broker, {
      "application.id": name,
      "state.dir": await mkdtemp(join(broker.dataDir, "streams-state-")),
      "processing.guarantee": "exactly_once_v2",
      "statestore.cache.max.bytes": "0",
      "session.timeout.ms": "6000",
      "heartbeat.interval.ms": "1000",
    });
    const running = startBackground(...(await javaProgram(name)), environment);
    onTestFinished(() => running.kill());
    return running;
  }

  async function expectCounts(running, sentenceCount) {
    for (const [index, application] of APPLICATIONS.entries()) {
      const expected = expectedUpdates(application, sentenceCount);
      const read = () => readTopic(broker, application.output);
      await running[index].waitUntil(
        "counting everything",
        async () => (await read()).length >= expected.length,
        500,
      );
      expect((await read()).sort(), application.name).toEqual(expected);
    }
  }

  await send(
    "cities",
    Object.entries(CITIES).map(([key, value]) => ({ key, value, timestamp: `${START_MS}` })),
  );
  await sendSentences(0, 200);
  const first = await Promise.all(APPLICATIONS.map(startWithEmptyState));
  await expectCounts(first, 200);

  // A trickle keeps transactions open at the moment of the kill.
  for (let from = 200; from < 600; from += 10) await sendSentences(from, from + 10);
  await broker.kill("SIGKILL");
  await broker.start();
  await sendSentences(600, 700);
  await expectCounts(first, 700);

  await Promise.all(first.map((running) => running.kill()));
  const second = await Promise.all(APPLICATIONS.map(startWithEmptyState));
  await sendSentences(700, 900);
  await expectCounts(second, 900);
  for (const running of second) expect(running.output()).toContain("restored counts");
}, 600_000);
