import { getCookie, setCookie } from "@orpc/server/helpers";
import type { Actor, Credentials } from "./credentials";

/** The longest that browsers keep a cookie. The session's own expiry is what counts. */
const COOKIE_SECONDS = 400 * 86_400;

/** Browsers share cookies between ports, where two Ospreys would sign each other's users out. */
function cookieName(request: Headers) {
  const port = /:(\d+)$/.exec(request.get("host") ?? "")?.[1];
  return port ? `osprey-session-${port}` : "osprey-session";
}

export const bearerTokenOf = (request: Headers) =>
  /^Bearer +(\S+)$/i.exec(request.get("authorization") ?? "")?.[1];

/** Who sent a request, by its bearer token or else its session cookie. */
export async function identify(credentials: Credentials, request: Headers): Promise<Actor | null> {
  const token = bearerTokenOf(request);
  if (token) return credentials.actorOfToken(token);
  const secret = getCookie(request, cookieName(request));
  return secret ? credentials.actorOfSession(secret) : null;
}

/** The Set-Cookie value that starts a session, or with null ends it. */
export function sessionCookie(request: Headers, secret: string | null): string {
  const response = new Headers();
  setCookie(response, cookieName(request), secret ?? "", {
    httpOnly: true,
    sameSite: "lax",
    // Behind a TLS proxy only the browser's Origin tells how it reached us.
    secure: request.get("origin")?.startsWith("https:"),
    maxAge: secret ? COOKIE_SECONDS : 0,
  });
  return response.get("set-cookie") as string;
}
