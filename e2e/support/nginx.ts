import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { restartableServer } from "./background";
import { testCertificates } from "./certificates";

/** The address that nginx calls from, so that a test can tell it from the browser's. */
export const PROXY_ADDRESS = "127.0.0.2";

/** nginx with TLS in front of Osprey, with the `location` block of the manual. */
export async function startNginx(port: number, target: string) {
  const folder = await mkdtemp(join(tmpdir(), "osprey-nginx-"));
  const { server: certificate } = await testCertificates();
  const manual = await readFile(new URL("../../docs/security.md", import.meta.url), "utf8");
  const [location] = /location \/ \{.*?\}/s.exec(manual) as RegExpExecArray;
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder};`,
  );
  await writeFile(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; events {}
    http {
      access_log off; ${folders.join(" ")}
      server {
        listen 127.0.0.1:${port} ssl;
        ssl_certificate ${certificate};
        ssl_certificate_key ${certificate};
        proxy_bind ${PROXY_ADDRESS};
        ${location.replace("http://127.0.0.1:8048", target)}
      }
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
