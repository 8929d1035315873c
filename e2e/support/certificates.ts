import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { cached } from "./cache";

export const STORE_PASSWORD = "store-secret";

const NEW_KEY = "-newkey rsa:2048 -nodes -days 36500";

/**
 * A test authority with a certificate for a loopback server and one for the client `CN=carol,O=Osprey`, and a
 * stranger that signed its own. Each `.pem` but the authority's holds a key and its certificate.
 */
export async function testCertificates() {
  const folder = await cached("certificates", 3, async (cwd) => {
    const run = (program: string, args: string) => execa(program, args.split(/\s+/), { cwd });
    async function issue(name: string, subject: string, signing: string) {
      await run(
        "openssl",
        `req -x509 ${NEW_KEY} -subj ${subject} -keyout ${name}.key -out ${name}.crt ${signing}`.trim(),
      );
      const parts = await Promise.all(
        ["key", "crt"].map((kind) => readFile(join(cwd, `${name}.${kind}`), "utf8")),
      );
      await writeFile(join(cwd, `${name}.pem`), parts.join(""));
    }
    const signed = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE";
    await issue("ca", "/CN=authority", "-addext keyUsage=keyCertSign");
    await issue("server", "/CN=localhost", `${signed} -addext subjectAltName=DNS:localhost,IP:127.0.0.1`);
    await issue("carol", "/O=Osprey/CN=carol", signed);
    await issue("stranger", "/O=Osprey/CN=carol", "");
    await run("openssl", `pkcs12 -export -in server.pem -out server.p12 -passout pass:${STORE_PASSWORD}`);
    await run("keytool", `-importcert -noprompt -file ca.crt -keystore ca.p12 -storepass ${STORE_PASSWORD}`);
    const stores = `-srcstorepass ${STORE_PASSWORD} -deststorepass ${STORE_PASSWORD} -deststoretype JKS`;
    await run("keytool", `-importkeystore -srckeystore server.p12 -destkeystore server.jks ${stores}`);
    await run("openssl", `pkcs12 -export -in carol.pem -out carol.p12 -passout pass:${STORE_PASSWORD}`);
    await run("keytool", `-importkeystore -srckeystore carol.p12 -destkeystore carol.jks ${stores}`);
    await run("keytool", `-importkeystore -srckeystore ca.p12 -destkeystore ca.jks ${stores}`);
  });
  return {
    serverJks: join(folder, "server.jks"),
    ca: join(folder, "ca.crt"),
    caPkcs12: join(folder, "ca.p12"),
    server: join(folder, "server.pem"),
    serverPkcs12: join(folder, "server.p12"),
    carol: join(folder, "carol.pem"),
    carolJks: join(folder, "carol.jks"),
    carolPkcs12: join(folder, "carol.p12"),
    caJks: join(folder, "ca.jks"),
    stranger: join(folder, "stranger.pem"),
  };
}
