import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

/** A web server on loopback that keeps what it is sent. Set `reply` to change its answer. */
export async function startReceiver(reply = { status: 200, body: "", headers: {} }) {
  const receiver = { url: "", reply, requests: [], bodies: () => receiver.requests.map(({ body }) => body) };
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const { method, headers } = request;
    receiver.requests.push({
      method,
      headers,
      url: new URL(request.url, receiver.url),
      raw,
      body: raw && JSON.parse(raw),
    });
    response.writeHead(receiver.reply.status ?? 200, receiver.reply.headers).end(receiver.reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  receiver.url = `http://127.0.0.1:${server.address().port}`;
  return receiver;
}

/** A mail server on loopback, without TLS, that knows the password "right" and no mailbox named "nobody". */
export async function startMailServer() {
  const mails = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _, done) =>
      password === "right" ? done(null, { user: username }) : done(new Error("Wrong password")),
    onRcptTo: ({ address }, _, done) =>
      done(address.startsWith("nobody@") ? new Error("No such mailbox") : null),
    async onData(stream, { envelope }, done) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw: await text(stream) });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const { port } = server.server.address();
  const account = {
    username: "osprey",
    password: "right",
    from: "osprey@example.com",
    to: ["team@example.com"],
  };
  return { mails, settings: { type: "email", host: "127.0.0.1", port, security: "none", ...account } };
}
