// Makes sure that the browser tests have a Chromium: one on PATH, else Debian's, else Playwright's download.
import { execa } from "execa";
import which from "which";

const has = async (command: string) => (await which(command, { nothrow: true })) !== null;
const run = execa({ stdio: "inherit", preferLocal: true, env: { DEBIAN_FRONTEND: "noninteractive" } });

async function installFromDebian() {
  if (process.getuid?.() !== 0 || !(await has("apt-get"))) return false;
  const apt = (...args: string[]) =>
    run("apt-get", ["-o", "DPkg::Lock::Timeout=300", ...args], { reject: false });
  await apt("update");
  await apt("install", "--yes", "--no-install-recommends", "chromium");
  return has("chromium");
}

if (!(await has("chromium")) && !(await installFromDebian()))
  await run("playwright", ["install", "chromium"]);
