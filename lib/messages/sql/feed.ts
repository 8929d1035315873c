import { MessageChannel, type MessagePort, receiveMessageOnPort, type Worker } from "node:worker_threads";
import type { TopicRead } from "@/lib/contract/sql";
import type { Bounds } from "./narrowing";
import type { ColumnName, Page } from "./pages";
import type { Failed, TopicSource } from "./protocol";
import type { TopicTable } from "./tables";

/** Longer than any query may take, so it only keeps a process from outliving a reader that died. */
const GIVE_UP_MS = 11 * 60_000;

export interface PassOrder extends TopicSource {
  columns: ColumnName[];
  bounds: Bounds;
  port: MessagePort;
  /** Shared: how many pages have been posted, and how many taken. */
  counts: Int32Array;
}

export const [POSTED, TAKEN] = [0, 1];

/** `read` is all that the pass has done so far. */
export type Delivery = { page: Page; read: TopicRead } | Failed;

/** DuckDB asks for pages synchronously and Kafka answers asynchronously, so another thread does the reading. */
export class Feed {
  /** DuckDB would keep only its text. */
  failure: Failed["failure"] | undefined;
  private readonly passes = new Map<MessagePort, TopicRead>();

  constructor(private readonly reader: Worker) {}

  tableOf(topic: TopicSource): TopicTable {
    const { source, estimatedRows } = topic;
    return {
      topic: source.topic,
      estimatedRows,
      open: (columns, bounds) => this.open({ ...topic, columns, bounds }),
    };
  }

  /** For a topic that was read more than once, the pass that went furthest. */
  reads(): TopicRead[] {
    const passes = [...this.passes.values()].sort((a, b) => a.scanned - b.scanned);
    return [...new Map(passes.map((read) => [read.topic, read])).values()];
  }

  private open(order: Omit<PassOrder, "port" | "counts">): () => Page {
    const { port1: port, port2 } = new MessageChannel();
    const counts = new Int32Array(new SharedArrayBuffer(8));
    this.reader.postMessage({ ...order, port: port2, counts } satisfies PassOrder, [port2]);
    let last: Page | undefined;
    return () => {
      if (last?.rows === 0) return last;
      const taken = Atomics.load(counts, TAKEN);
      // A call that was meant for the last page may wake it too.
      while (Atomics.wait(counts, POSTED, taken, GIVE_UP_MS) === "ok");
      const delivery = receiveMessageOnPort(port)?.message as Delivery;
      Atomics.add(counts, TAKEN, 1);
      Atomics.notify(counts, TAKEN);
      if ("failure" in delivery) {
        this.failure = delivery.failure;
        throw new Error(delivery.failure.message);
      }
      this.passes.set(port, delivery.read);
      last = delivery.page;
      return last;
    };
  }
}
