import { setTimeout as delay } from "node:timers/promises";
import { type ClientOptions, KafkaClient } from "@/lib/kafka/client";
import { unanswered } from "@/lib/kafka/errors";
import { DemoConsumer } from "./consumer";
import { findHeld, type Holdings } from "./holdings";
import { produceRound } from "./producer";
import { GROUPS } from "./script";

const ROUND_SECONDS = 0.5;

/** Runs the script's producers and consumers until the returned function is called. */
export function startTraffic(access: ClientOptions, held: Holdings, onFault: (error: unknown) => void) {
  const stopping = new AbortController();
  const { signal } = stopping;

  /** A rebalance or a broker's restart fails a round, and the next one tries again. */
  async function repeat(round: () => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      await round().catch(unanswered);
      await delay(ROUND_SECONDS * 1000, undefined, { signal }).catch(() => {});
    }
  }

  const producer = KafkaClient.create({ ...access, clientId: "demo-shop" });
  const loops = [repeat(() => produceRound(producer, held, ROUND_SECONDS))];
  const consumers = GROUPS.flatMap((script) => {
    const [groupId, heldTopic] = [held.groups[script.name], held.topics[script.topic.name]];
    if (!groupId || !heldTopic) return [];
    return Array.from({ length: script.members }, (_, index) => {
      const consumer = new DemoConsumer(access, `${groupId}-${index + 1}`, groupId, script);
      const loop = repeat(async () => {
        const topic = findHeld((await consumer.client.metadata([heldTopic.name])).topics, heldTopic);
        if (topic && !signal.aborted) await consumer.round(topic, ROUND_SECONDS);
      });
      loops.push(loop);
      return consumer;
    });
  });
  const ended = Promise.all(loops.map((loop) => loop.catch(onFault)));

  return async function stop(): Promise<void> {
    stopping.abort();
    await Promise.all(consumers.map((consumer) => consumer.leave()));
    producer.close();
    await ended;
  };
}
