import { expect, onTestFinished, test, vi } from "vitest";
import { SCRAM_MECHANISMS } from "@/lib/wire/scram";
import { diagnoseError } from "../diagnosis";
import { ConnectionError } from "../errors";
import { bearerLogin, scramLogin } from "./login";

test.each([
  ["does not know the password", (nonce) => `r=${nonce}x,s=c2FsdA==,i=4096`, "could not prove"],
  ["asks for a cheap hash", (nonce) => `r=${nonce}x,s=c2FsdA==,i=1`, "not valid"],
  ["asks for an endless hash", (nonce) => `r=${nonce}x,s=c2FsdA==,i=2000000000`, "not valid"],
  ["replays another login", () => "r=old,s=c2FsdA==,i=4096", "not valid"],
])("SCRAM refuses a broker that %s", async (_, challenge, words) => {
  const say = async (message) => (message.startsWith("n,,") ? challenge(message.split("r=")[1]) : "v=AAAA");
  await expect(scramLogin(SCRAM_MECHANISMS[0], "bob", "secret").run(say)).rejects.toThrow(words);
});

test("connections share a token until it is old or refused", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let issued = 0;
  const login = bearerLogin(async () => ({ value: `token${++issued}`, lifetimeMs: 1000 }));
  const shown = [];
  const logIn = (objection = "") =>
    login.run(async (message) => {
      shown.push(/token\d/.exec(message)[0]);
      return objection;
    });

  await Promise.all([logIn(), logIn()]);
  vi.advanceTimersByTime(800);
  await expect(logIn("revoked")).rejects.toThrow("revoked");
  await logIn();
  expect(shown).toEqual(["token1", "token1", "token2", "token3"]);
});

test.each([
  ["ENOTFOUND", "connecting", "dns", "does not resolve"],
  ["EHOSTUNREACH", "connecting", "tcp", "cannot be reached"],
  ["ERR_TLS_CERT_ALTNAME_INVALID", "handshaking", "tls", "for another host"],
])("the socket error %s names its step", (code, stage, step, words) => {
  const { problem, reason } = diagnoseError({ code }, stage, true);
  expect(new ConnectionError(problem, "kafka:9092", { reason })).toMatchObject({
    step,
    message: expect.stringContaining(words),
  });
});
