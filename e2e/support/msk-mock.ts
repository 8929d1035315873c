import { createHash, createHmac } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { createServer } from "node:tls";
import { Reader } from "@/lib/wire/codec";
import { ErrorCode } from "@/lib/wire/errors";
import { encodeResponse, FrameSplitter, readRequestHeader } from "@/lib/wire/frames";
import { ApiVersions, Metadata, SaslAuthenticate, SaslHandshake } from "@/lib/wire/messages";
import { testCertificates } from "./certificates";

const APIS = [ApiVersions, Metadata, SaslHandshake, SaslAuthenticate];

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

/** Checks a token as AWS's Signature Version 4 says, and gives the access key that signed it. */
function signerOf(token: string, region: string, secrets: Record<string, string>) {
  const query = new URL(Buffer.from(token, "base64url").toString()).searchParams;
  const signature = query.get("X-Amz-Signature");
  for (const unsigned of ["X-Amz-Signature", "User-Agent"]) query.delete(unsigned);
  query.sort();
  const [keyId = "", day = ""] = query.get("X-Amz-Credential")?.split("/") ?? [];
  const scope = [day, region, "kafka-cluster", "aws4_request"];
  const request = ["GET", "/", query, `host:kafka.${region}.amazonaws.com`, "", "host", sha256("")].join(
    "\n",
  );
  const text = ["AWS4-HMAC-SHA256", query.get("X-Amz-Date"), scope.join("/"), sha256(request)].join("\n");
  const expected = [...scope, text].reduce<Buffer>(
    (key, part) => createHmac("sha256", key).update(part).digest(),
    Buffer.from(`AWS4${secrets[keyId]}`),
  );
  const isValid = query.get("Action") === "kafka-cluster:Connect" && expected.toString("hex") === signature;
  return isValid ? keyId : undefined;
}

/** The login of an MSK broker, which then gives the signer's access key as its cluster id. */
export async function startMskMock(region: string, secrets: Record<string, string>) {
  const pem = readFileSync((await testCertificates()).server);
  const apiKeys = APIS.map(({ key, versions }) => ({
    apiKey: key,
    minVersion: versions.min,
    maxVersion: versions.max,
  }));
  const server = createServer({ key: pem, cert: pem }, (socket) => {
    const frames = new FrameSplitter(100_000);
    let signer: string | undefined;
    function answer(frame: Buffer) {
      const header = readRequestHeader(new Reader(frame));
      const brokers = [{ nodeId: 0, host: "127.0.0.1", port: socket.localPort ?? 0 }];
      const fine = { errorCode: 0, apiKeys, mechanisms: [], brokers, topics: [], authBytes: Buffer.of() };
      if (header.apiKey === ApiVersions.key) return encodeResponse(ApiVersions, header, fine);
      if (header.apiKey === SaslHandshake.key) return encodeResponse(SaslHandshake, header, fine);
      if (header.apiKey === Metadata.key)
        return encodeResponse(Metadata, header, { ...fine, clusterId: signer });
      signer = signerOf(/auth=Bearer ([\w-]+)/.exec(frame.toString())?.[1] ?? "", region, secrets);
      const refusal = { errorCode: ErrorCode.SaslAuthenticationFailed, errorMessage: "Access denied" };
      return encodeResponse(SaslAuthenticate, header, { ...fine, ...(!signer && refusal) });
    }
    socket
      .on("error", () => {})
      .on("data", (chunk) => {
        frames.push(chunk);
        for (let frame = frames.next(); frame; frame = frames.next())
          socket.write(Buffer.concat(answer(frame)));
      });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const bootstrapServers = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { bootstrapServers, stop: () => void server.close() };
}
