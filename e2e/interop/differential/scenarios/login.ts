import { createHash, createHmac, pbkdf2Sync } from "node:crypto";
import {
  AlterUserScramCredentials,
  ApiVersions,
  DescribeUserScramCredentials,
  Metadata,
  SaslAuthenticate,
  SaslHandshake,
} from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { PLAIN_PASSWORD } from "../harness/sides";

const SCRAM = {
  "SCRAM-SHA-256": { mechanism: 1, hash: "sha256", keyBytes: 32 },
  "SCRAM-SHA-512": { mechanism: 2, hash: "sha512", keyBytes: 64 },
};
const SALT = Buffer.from("salt of the sea");
const ITERATIONS = 4096;

const salted = ({ hash, keyBytes }, password) => pbkdf2Sync(password, SALT, ITERATIONS, keyBytes, hash);
const credential = (name, scram, password) => ({
  name,
  mechanism: scram.mechanism,
  iterations: ITERATIONS,
  salt: SALT,
  saltedPassword: salted(scram, password),
});

const ping = (session) => session.send(Metadata, { topics: [] });
const authenticate = (session, text, options) =>
  session.send(SaslAuthenticate, { authBytes: Buffer.from(text) }, options);

async function handshake(session, mechanism) {
  const guest = session.onLoginListener();
  await guest.send(SaslHandshake, { mechanism }, { version: 1 });
  return guest;
}

export async function loginAs(session, user) {
  const guest = await handshake(session, "PLAIN");
  await authenticate(guest, `\0${user}\0${PLAIN_PASSWORD}`);
  return guest;
}

/** RFC 5802, written apart from the product's own SCRAM so that a mistake there cannot cancel out. */
async function scramLogin(session, mechanism, user, password) {
  const scram = SCRAM[mechanism];
  const hmac = (key, text) => createHmac(scram.hash, key).update(text).digest();
  const guest = await handshake(session, mechanism);
  const first = `n=${user.replaceAll("=", "=3D").replaceAll(",", "=2C")},r=clientnonce`;
  const withoutNonce = (answer) => ({
    ...answer,
    authBytes: `${answer.authBytes}`.replace(/clientnonce[^,]+/, ""),
  });
  const challenge = await authenticate(guest, `n,,${first}`, { view: withoutNonce });
  if (challenge.errorCode !== 0) return;

  const final = `c=biws,${`${challenge.authBytes}`.split(",")[0]}`;
  const signed = `${first},${challenge.authBytes},${final}`;
  const clientKey = hmac(salted(scram, password), "Client Key");
  const signature = hmac(createHash(scram.hash).update(clientKey).digest(), signed);
  const proof = Buffer.from(clientKey.map((byte, index) => byte ^ signature[index])).toString("base64");
  const verifier = `v=${hmac(hmac(salted(scram, password), "Server Key"), signed).toString("base64")}`;
  const view = (answer) => ({ ...answer, authBytes: `${answer.authBytes}` === verifier });
  if ((await authenticate(guest, `${final},p=${proof}`, { view })).errorCode === 0) await ping(guest);
}

export const login = [
  scenario("logging in with PLAIN", { setup: "secured", sweep: [SaslAuthenticate] }, async (session) => {
    const alice = await loginAs(session, "alice");
    await ping(alice);
    await authenticate(alice, "again");
    await ping(await handshake(session, "PLAIN"));
    await ping(session.onLoginListener());
    await authenticate(session.onLoginListener(), "before the handshake");
    await authenticate(session, "on a listener without SASL");
    const tokens = [
      `alice\0alice\0${PLAIN_PASSWORD}`,
      `bob\0alice\0${PLAIN_PASSWORD}`,
      "\0alice\0wrong",
      `\0nobody\0${PLAIN_PASSWORD}`,
      "\0alice\0",
      "alice",
      "",
    ];
    for (const token of tokens) {
      const guest = await handshake(session, "PLAIN");
      const { connection } = guest;
      await authenticate(guest, token);
      session.note(
        "is served afterwards",
        Boolean(await connection.exchange(connection.encode(Metadata, 1, { topics: [] }))),
      );
    }
  }),

  scenario("SASL handshakes", { setup: "secured", sweep: [SaslHandshake] }, async (session) => {
    for (const mechanism of ["GSSAPI", "plain", ""])
      await session.onLoginListener().send(SaslHandshake, { mechanism });
    await session.send(SaslHandshake, { mechanism: "PLAIN" });

    const guest = session.onLoginListener();
    session.note(
      "ApiVersions before logging in",
      (await guest.connection.send(ApiVersions, {}, 0)).errorCode,
    );
    await guest.send(SaslHandshake, { mechanism: "PLAIN" });
    const token = `\0alice\0${PLAIN_PASSWORD}`;
    // After version 0 the tokens travel as bare frames.
    if (session.versionOf(SaslHandshake) === 0)
      await guest.sendBytes("a bare token", Buffer.from([0, 0, 0, token.length, ...Buffer.from(token)]));
    else await authenticate(guest, token);
    await ping(guest);
  }),

  scenario(
    "SCRAM users",
    { setup: "secured", sweep: [AlterUserScramCredentials, DescribeUserScramCredentials] },
    async (session) => {
      const [user, other, unknown] = ["a,b=c", "other", "unknown"].map(session.name);
      const change = (upsertions, deletions = []) =>
        session.send(AlterUserScramCredentials, { upsertions, deletions });
      const describe = (names) =>
        session.send(DescribeUserScramCredentials, { users: names?.map((name) => ({ name })) ?? null });
      for (const [mechanism, scram] of Object.entries(SCRAM)) {
        await change([credential(user, scram, "secret"), credential(other, scram, "another")]);
        for (const [name, password] of [
          [user, "secret"],
          [user, "another"],
          [unknown, "secret"],
        ])
          await scramLogin(session, mechanism, name, password);
        await authenticate(await handshake(session, mechanism), "not a SCRAM message");
      }
      for (const names of [null, [], [user, unknown], [user, user]]) await describe(names);

      const valid = credential(unknown, SCRAM["SCRAM-SHA-256"], "secret");
      for (const wrong of [
        { name: "" },
        { mechanism: 0 },
        { mechanism: 9 },
        { iterations: 4095 },
        { iterations: 16_385 },
      ])
        await change([{ ...valid, ...wrong }]);
      await change([valid, valid]);
      await change([{ ...valid, name: other }], [{ ...valid, name: other }]);
      await change(
        [],
        [
          { name: user, mechanism: 1 },
          { name: unknown, mechanism: 1 },
        ],
      );
      await scramLogin(session, "SCRAM-SHA-256", user, "secret");
      await describe([user]);
    },
  ),
];
