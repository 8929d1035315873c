import { useSyncExternalStore } from "react";

const subscribe = () => () => {};

/** False in the server's HTML, true once the browser runs the page. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => true,
    () => false,
  );
}
