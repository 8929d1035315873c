import { expect } from "vitest";
import type { Grant } from "@/lib/contract/access";
import { API_PREFIX } from "@/lib/contract/paths";
import { apiClient, type Osprey } from "./osprey";

export const PASSWORD = "a password for a test user";

/** The answer's error code, or a client that holds the session. */
export async function signInAs(url: string, username: string, password = PASSWORD, headers = {}) {
  const response = await fetch(`${url}${API_PREFIX}/auth/sign-in`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify({ username, password }),
  });
  const cookie = response.headers.get("set-cookie")?.split(";")[0] ?? "";
  const { code } = (await response.json()) as { code?: string };
  return { code, cookie, api: apiClient(url, { cookie }) };
}

export async function newUser(
  { api, url }: Osprey,
  user: string,
  grants: (Partial<Grant> & Pick<Grant, "role">)[],
) {
  await api.users.create({ user, password: PASSWORD, grants });
  const session = await signInAs(url, user);
  expect(session.code).toBeUndefined();
  return session;
}

export const withToken = (url: string, secret: string) =>
  apiClient(url, { authorization: `Bearer ${secret}` });

/** `OK`, or the refusal's code. */
export const outcomeOf = (call: Promise<unknown>) =>
  call.then(
    () => "OK",
    (error) => error.code ?? Promise.reject(error),
  );
