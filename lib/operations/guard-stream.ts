import { AsyncIteratorClass } from "@orpc/server";

interface Guard {
  /** Aborted, with the refusal as its reason, when the caller loses access. */
  lost: AbortSignal;
  /** Records a failure, and gives what the caller is told. */
  fail(error: unknown): Promise<unknown>;
  /** Called once, however the stream ends. */
  end(how: "finished" | "stopped"): Promise<void>;
}

/** Passes events on until access is lost, and then fails at once, even while the source waits for an event. */
export function guardStream<Event, Last>(source: AsyncIterator<Event, Last>, { lost, fail, end }: Guard) {
  let interrupt: ((reason: unknown) => void) | undefined;
  let finished = false;
  lost.addEventListener("abort", () => interrupt?.(lost.reason));

  // Promise.race with one long-lived promise would keep every event in memory.
  const nextUnlessLost = () =>
    new Promise<IteratorResult<Event, Last>>((resolve, reject) => {
      lost.throwIfAborted();
      interrupt = reject;
      source.next().then(resolve, reject);
    });

  return new AsyncIteratorClass<Event, Last>(
    async () => {
      try {
        const step = await nextUnlessLost();
        finished = step.done === true;
        return step;
      } catch (error) {
        throw await fail(error);
      }
    },
    async () => {
      // A generator ends only once its pending step has, so this is not awaited.
      void source.return?.().catch(() => undefined);
      await end(finished ? "finished" : "stopped");
    },
  );
}
