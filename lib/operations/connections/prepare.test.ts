import { expect, test } from "vitest";
import { prepare, withStoredSecrets } from "./prepare";
import { withoutSecrets } from "./store";

const stored = {
  bootstrapServers: "a:9093",
  tls: true,
  trustStore: "ours",
  mechanism: "SCRAM-SHA-256",
  username: "bob",
  password: "secret",
};
const edit = (change, before = stored) => withStoredSecrets({ ...withoutSecrets(before), ...change }, before);

test("an edit keeps the secrets that it leaves out, and drops those that it has no use for", () => {
  expect(edit({ readOnly: true })).toEqual({ ...stored, readOnly: true });
  expect(edit({ bootstrapServers: "b:1", password: "new" })).toMatchObject({
    trustStore: "ours",
    password: "new",
  });
  expect(edit({ mechanism: "NONE", tls: false })).toEqual({
    bootstrapServers: "a:9093",
    mechanism: "NONE",
    tls: false,
  });
});

test.each([
  { bootstrapServers: "a:9093,b:9093" },
  { tls: false },
  { verifyHostName: false },
  { mechanism: "PLAIN" },
  { trustStore: "theirs" },
  { trustStore: "" },
])("a stored password does not follow %j", (change) => {
  expect(() => edit(change)).toThrow("enter these again: password.");
});

test("a client secret does not follow the token endpoint", () => {
  const oauth = { ...stored, mechanism: "OAUTHBEARER", tokenUrl: "https://a/", clientSecret: "secret" };
  expect(() => edit({ tokenUrl: "https://b/" }, oauth)).toThrow("enter these again: clientSecret.");
});

test.each([
  [{ bootstrapServers: "kafka" }, "HOST:PORT"],
  [{ mechanism: "GSSAPI" }, "Kerberos"],
  [{ mechanism: "PLAIN", username: "bob" }, "PLAIN needs password"],
  [{ metricsUrl: "http://user:secret@{host}:7071" }, "no password"],
  [{ tls: true, trustStore: btoa("not a store") }, "The trust store cannot be read"],
  [{ tls: true, keyStore: btoa("not a store") }, "The key store"],
  [{ mechanism: "AWS_MSK_IAM" }, "needs TLS"],
  [{ mechanism: "AWS_MSK_IAM", tls: true }, "no AWS region"],
])("%j is refused", (settings, words) => {
  expect(() => prepare({ bootstrapServers: "a:9092", ...settings })).toThrow(words);
});
