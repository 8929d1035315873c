import { useEffect, useEffectEvent, useState } from "react";

/** Holds a stream open while `active`, and closes it when the component goes. Gives what it failed with. */
export function useStream<Event>(
  active: boolean,
  open: (signal: AbortSignal) => Promise<AsyncIterable<Event>>,
  onEvent: (event: Event) => void,
  onEnd: () => void,
): unknown {
  const [error, setError] = useState<unknown>();
  const start = useEffectEvent(open);
  const receive = useEffectEvent(onEvent);
  const end = useEffectEvent(onEnd);
  useEffect(() => {
    if (!active) return;
    const closing = new AbortController();
    const { signal } = closing;
    async function follow() {
      try {
        for await (const event of await start(signal)) if (!signal.aborted) receive(event);
      } catch (failure) {
        if (!signal.aborted) setError(failure);
      }
      if (!signal.aborted) end();
    }
    setError(undefined);
    void follow();
    return () => closing.abort();
  }, [active]);
  return error;
}
