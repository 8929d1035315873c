const BASE = "http://osprey.invalid";

/** Where to go after signing in. Only a path on this site, however the browser would read it. */
export function returnPath(next: unknown): string {
  if (typeof next !== "string" || !URL.canParse(next, BASE)) return "/";
  const { origin, pathname, search } = new URL(next, BASE);
  return origin === BASE && /^\/(?!\/)/.test(pathname) ? pathname + search : "/";
}
