import { DONE } from "@/lib/contract/fields";
import { digest } from "@/lib/db/digest";
import { requireAccess } from "../access";
import { topicIn, viewOf } from "../clusters/view";
import type { Context } from "../context";
import { operations } from "../implement";
import { masksOf } from "../masking/store";
import { requireSameMasks } from "../transfers/same-masks";
import { firstOf, runJob } from "./run";
import { type SourceInput, sourceOf } from "./source";

const readingOf = async (context: Context & { signal: AbortSignal }, input: SourceInput) => ({
  cluster: input.cluster,
  source: await sourceOf(context, input),
  signal: context.signal,
});

/** Waits for the first event, so that a bad filter or a missing topic is refused with its HTTP status. */
async function started<Event>(events: AsyncGenerator<Event, void>) {
  const first = await events.next();
  return (async function* () {
    try {
      if (!first.done) yield first.value;
      yield* events;
    } finally {
      await events.return();
    }
  })();
}

export const messages = {
  list: operations.messages.list.handler(async ({ input, context }) =>
    firstOf(runJob(await readingOf(context, input), "list", input)),
  ),

  lines: operations.messages.lines.handler(async ({ input, context }) =>
    firstOf(runJob(await readingOf(context, input), "lines", input)),
  ),

  get: operations.messages.get.handler(async ({ input, context }) =>
    firstOf(runJob(await readingOf(context, input), "get", input)),
  ),

  search: operations.messages.search.handler(({ input, context }) => {
    async function* search() {
      const reading = await readingOf(context, input);
      for await (const event of runJob(reading, "search", input)) {
        if (event.items.length > 0) await requireSameMasks(context, input.cluster, [reading.source]);
        yield event;
      }
    }
    return started(search());
  }),

  tail: operations.messages.tail.handler(({ input, context }) => {
    // It may stay open for days, so it starts over from its last event when the masking rules change.
    async function* follow() {
      for (let { cursor } = input; ; ) {
        const reading = await readingOf(context, input);
        const rules = JSON.stringify(reading.source.masks);
        for await (const event of runJob(reading, "tail", { ...input, cursor })) {
          if (JSON.stringify(await masksOf(context.services.database, input.cluster, input.topic)) !== rules)
            break;
          cursor = event.cursor;
          yield event;
        }
      }
    }
    return started(follow());
  }),

  formats: operations.messages.formats.handler(async ({ input, context }) => {
    const { keyFormat, valueFormat, masks } = await sourceOf(context, input);
    return { keyFormat, valueFormat, masked: masks.length > 0 };
  }),

  rememberFormats: operations.messages.rememberFormats.handler(async ({ input, context }) => {
    const { cluster, topic, ...formats } = input;
    requireAccess(context, { cluster, topic, role: "operator", content: true });
    topicIn(viewOf(context, cluster), topic);
    const [id, content] = [digest(cluster, topic), JSON.stringify(formats)];
    await context.services.database.run((db) =>
      db.topicFormat.upsert({ where: { id }, create: { id, content }, update: { content } }),
    );
    return DONE;
  }),
};
