import { refusal } from "@/lib/contract/errors";
import type { Source } from "@/lib/messages/source";
import type { Jobs } from "@/lib/messages/thread/jobs";
import { inWorker, type JobEvent, type JobInput } from "@/lib/messages/thread/pool";
import { withKafka } from "../clusters/kafka-refusals";

/** Runs a job in the worker, and turns a cluster's failure into a refusal. */
export async function* runJob<Name extends keyof Jobs>(
  { cluster, source, signal }: { cluster: string; source: Source; signal: AbortSignal },
  name: Name,
  input: JobInput<Name>,
): AsyncGenerator<JobEvent<Name>, void> {
  try {
    yield* inWorker(name, source, input, signal);
  } catch (error) {
    if (signal.aborted) throw refusal("READ_CANCELLED");
    await withKafka({ cluster, topic: source.topic }, () => Promise.reject(error));
  }
}

/** For a job that yields one answer. */
export async function firstOf<Event>(events: AsyncIterable<Event>): Promise<Event> {
  for await (const event of events) return event;
  throw new Error("The job gave no answer");
}
