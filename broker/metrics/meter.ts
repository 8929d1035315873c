import type { RequestOf, ResponseInput } from "@/lib/wire/api";
import { Fetch, Produce } from "@/lib/wire/messages";

/** As many as Kafka's own percentiles rest on. */
const KEPT_TIMES = 1024;

/** The requests of one kind. */
export class RequestMeter {
  count = 0;
  /** Partitions that failed, which is what Kafka counts as failed requests. */
  failures = 0;
  recordBytes = 0;
  private readonly timesMs = new Float32Array(KEPT_TIMES);

  time(elapsedMs: number): void {
    this.timesMs[this.count++ % KEPT_TIMES] = elapsedMs;
  }

  get percentile99Ms(): number {
    const sorted = this.timesMs.slice(0, this.count).sort();
    return sorted[Math.ceil(sorted.length * 0.99) - 1] ?? 0;
  }
}

/** Counts one broker's produce and fetch requests. It allocates nothing for a request. */
export class Meter {
  readonly produce = new RequestMeter();
  readonly fetch = new RequestMeter();

  note(apiKey: number, request: unknown, response: unknown, elapsedMs: number): void {
    if (apiKey === Produce.key) this.noteProduce(request as never, response as never, elapsedMs);
    else if (apiKey === Fetch.key) this.noteFetch(response as never, elapsedMs);
  }

  /** Under `acks=0` there is no response. */
  private noteProduce(
    { topicData }: RequestOf<typeof Produce>,
    response: ResponseInput<typeof Produce> | undefined,
    elapsedMs: number,
  ): void {
    this.produce.time(elapsedMs);
    let topic = 0;
    for (const { partitionData } of topicData) {
      const replies = response?.responses[topic++]?.partitionResponses;
      let partition = 0;
      for (const { records } of partitionData) {
        if (replies?.[partition++]?.errorCode) this.produce.failures++;
        else this.produce.recordBytes += records?.length ?? 0;
      }
    }
  }

  private noteFetch({ responses }: ResponseInput<typeof Fetch>, elapsedMs: number): void {
    this.fetch.time(elapsedMs);
    for (const { partitions } of responses) {
      for (const { errorCode, records } of partitions) {
        if (errorCode) this.fetch.failures++;
        else this.fetch.recordBytes += records?.length ?? 0;
      }
    }
  }
}
