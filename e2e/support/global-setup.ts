import { join } from "node:path";
import { execa } from "execa";
import { kafkaJars } from "./kafka-tools";
import { pythonWithClients } from "./python";

interface Prerequisite {
  name: string;
  /** A command that succeeds when it is installed. */
  probe: [string, ...string[]];
  debianPackage: string;
}

const GO_MODULE = join(import.meta.dirname, "clients", "go");

const PREREQUISITES: Prerequisite[] = [
  {
    name: "a JDK, 17 or later",
    probe: ["javac", "--release", "17", "--version"],
    debianPackage: "default-jdk-headless",
  },
  { name: "Maven", probe: ["mvn", "--version"], debianPackage: "maven" },
  { name: "kcat", probe: ["kcat", "-V"], debianPackage: "kcat" },
  { name: "MariaDB's server", probe: ["which", "mariadb-install-db"], debianPackage: "mariadb-server" },
  {
    name: "Go, as new as e2e/support/clients/go/go.mod asks",
    probe: ["go", "-C", GO_MODULE, "list", "-m"],
    debianPackage: "golang-go",
  },
  { name: "Python 3 with venv", probe: ["python3", "-c", "import ensurepip"], debianPackage: "python3-venv" },
  { name: "OpenLDAP's server", probe: ["test", "-x", "/usr/sbin/slapd"], debianPackage: "slapd" },
  { name: "nginx", probe: ["test", "-x", "/usr/sbin/nginx"], debianPackage: "nginx" },
  { name: "strace", probe: ["strace", "-V"], debianPackage: "strace" },
  { name: "jq", probe: ["jq", "--version"], debianPackage: "jq" },
  { name: "OpenSSL", probe: ["openssl", "version"], debianPackage: "openssl" },
];

async function succeeds([command, ...args]: Prerequisite["probe"]) {
  return !(await execa(command, args, { reject: false })).failed;
}

async function findMissing() {
  const present = await Promise.all(PREREQUISITES.map(({ probe }) => succeeds(probe)));
  return PREREQUISITES.filter((_, index) => !present[index]);
}

const packagesOf = (prerequisites: Prerequisite[]) => prerequisites.map(({ debianPackage }) => debianPackage);

async function installFromDebian(packages: string[]) {
  console.log(`Installing ${packages.join(", ")}`);
  const apt = execa({ env: { DEBIAN_FRONTEND: "noninteractive" } });
  const patient = ["-o", "DPkg::Lock::Timeout=300"];
  await apt("apt-get", [...patient, "update"]);
  await apt("apt-get", [...patient, "install", "--yes", "--no-install-recommends", ...packages]);
}

/** Installs what the interop tests, the long tests and the benchmarks need, or says what to install. */
export default async function setUp() {
  let missing = await findMissing();
  if (missing.length > 0 && process.getuid?.() === 0 && (await succeeds(["apt-get", "--version"]))) {
    await installFromDebian(packagesOf(missing));
    missing = await findMissing();
  }
  if (missing.length > 0) {
    throw new Error(
      `These tests need ${missing.map(({ name }) => name).join("; ")}. Install that and run them again. ` +
        `On Debian or Ubuntu: sudo apt-get install ${packagesOf(missing).join(" ")}`,
    );
  }
  await Promise.all([kafkaJars(), pythonWithClients()]);
}
