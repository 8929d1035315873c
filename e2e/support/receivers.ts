import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

export interface Reply {
  status?: number;
  body?: string;
  headers?: Record<string, string>;
}

/** A web server on loopback that keeps what it is sent. Set `reply` to change its answer. */
export async function startReceiver(reply: Reply = {}) {
  const requests: { method?: string; headers: IncomingHttpHeaders; url: URL; raw: string; body: unknown }[] =
    [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const { method, headers, url = "/" } = request;
    requests.push({ method, headers, url: new URL(url, receiver.url), raw, body: raw && JSON.parse(raw) });
    response.writeHead(receiver.reply.status ?? 200, receiver.reply.headers).end(receiver.reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    reply,
    requests,
    bodies: () => requests.map(({ body }) => body),
    stop: () => server.close().closeAllConnections(),
  };
  return receiver;
}

/** A mail server on loopback, without TLS, that knows the password "right" and no mailbox named "nobody". */
export async function startMailServer() {
  const mails: { to: string[]; raw: string }[] = [];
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
  const { port } = server.server.address() as AddressInfo;
  const account = {
    username: "osprey",
    password: "right",
    from: "osprey@example.com",
    to: ["team@example.com"],
  };
  return {
    mails,
    settings: { type: "email" as const, host: "127.0.0.1", port, security: "none" as const, ...account },
    stop: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
