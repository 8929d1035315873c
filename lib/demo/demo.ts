import type { Logger } from "pino";
import type { DemoState } from "@/lib/contract/demo";
import { type ClientOptions, KafkaClient } from "@/lib/kafka/client";
import { deleteGroup, listerOf } from "@/lib/kafka/groups";
import { createTopic, deleteTopic } from "@/lib/kafka/topics";
import { freeName, loadHoldings, saveHoldings, verifyHoldings } from "./holdings";
import { GROUPS, TOPICS } from "./script";
import { startTraffic } from "./traffic";

export interface DemoOptions {
  /** Of the embedded cluster. */
  access: ClientOptions;
  /** Where it notes what it has made, so that it can be removed after a restart. */
  stateFile: string;
  log: Pick<Logger, "error">;
}

/** Real producers and consumers to look at. It writes to and deletes only what it has made itself. */
export class Demo {
  private stopTraffic: (() => Promise<void>) | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: DemoOptions) {}

  async describe(): Promise<DemoState> {
    const held = await loadHoldings(this.options.stateFile);
    const topics = Object.values(held.topics).map(({ name }) => name);
    const groups = Object.values(held.groups);
    const resting = topics.length + groups.length > 0 ? "stopped" : "absent";
    return { state: this.stopTraffic ? "running" : resting, topics, groups };
  }

  /** Takes up what an earlier run left. A name that someone else uses gets a number. */
  start(): Promise<void> {
    const { access, stateFile, log } = this.options;
    return this.inTurn(async (client) => {
      if (this.stopTraffic) return;
      const { held, topicNames, groupNames } = await verifyHoldings(client, await loadHoldings(stateFile));
      for (const { name } of GROUPS) held.groups[name] ??= freeName(name, groupNames);
      for (const { name: wanted, partitions, configs } of TOPICS.filter(({ name }) => !held.topics[name])) {
        const name = freeName(wanted, topicNames);
        held.topics[wanted] = { name, id: await createTopic(client, { name, partitions, configs }) };
        await saveHoldings(stateFile, held);
      }
      await saveHoldings(stateFile, held);
      this.stopTraffic = startTraffic(access, held, (err) => log.error({ err }, "The demo met an error"));
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.halt());
  }

  remove(): Promise<void> {
    const { stateFile } = this.options;
    return this.inTurn(async (client) => {
      await this.halt();
      const { held } = await verifyHoldings(client, await loadHoldings(stateFile));
      for (const group of Object.values(held.groups)) await deleteGroup(await listerOf(client, group), group);
      for (const { name, id } of Object.values(held.topics)) await deleteTopic(client, name, id);
      await saveHoldings(stateFile, { topics: {}, groups: {} });
    });
  }

  private async halt(): Promise<void> {
    await this.stopTraffic?.();
    this.stopTraffic = undefined;
  }

  /** Two clicks at once must not start two demos. */
  private inTurn(work: (client: KafkaClient) => Promise<void>): Promise<void> {
    const client = KafkaClient.create({
      ...this.options.access,
      clientId: "osprey-demo",
    });
    const done = this.queue.then(() => work(client)).finally(() => client.close());
    this.queue = done.catch(() => {});
    return done;
  }
}
