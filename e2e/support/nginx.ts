import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { restartableServer } from "./background";
import { testCertificates } from "./certificates";

/** The address that nginx calls from, so that a test can tell it from the browser's. */
export const PROXY_ADDRESS = "127.0.0.2";

/** nginx with TLS in front of Osprey, set up by the manual's example. */
export async function startNginx(port: number, target: string) {
  const folder = await mkdtemp(join(tmpdir(), "osprey-nginx-"));
  const { server: certificate } = await testCertificates();
  const example = (await readFile(new URL("../../deploy/nginx.conf", import.meta.url), "utf8"))
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/\/etc\/ssl\/[^;]+/g, certificate)
    .replace("http://127.0.0.1:8048", target);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder};`,
  );
  await writeFile(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; events {}
    http {
      access_log off; ${folders.join(" ")}
      proxy_bind ${PROXY_ADDRESS};
      ${example}
    }`,
  );
  const server = restartableServer(
    "/usr/sbin/nginx",
    ["-e", "stderr", "-p", folder, "-c", "nginx.conf"],
    port,
  );
  await server.start();
  return {
    async stop() {
      await server.kill();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
