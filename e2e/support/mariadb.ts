import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir, userInfo } from "node:os";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { createConnection } from "mariadb";
import which from "which";
import { restartableServer } from "./background";
import { cached } from "./cache";
import { freePort } from "./network";

const PASSWORD = "p@ss/word";

const nameOf = (url: string) => new URL(url).pathname.slice(1);

export type DatabaseServer = Awaited<ReturnType<typeof startServer>>;

/** `install` prepares an empty data folder, given the server's own flags. */
async function startServer(
  daemon: string,
  install: (flags: string[]) => Promise<unknown>,
  extraFlags: string[] = [],
) {
  const folder = await mkdtemp(join(tmpdir(), "osprey-database-"));
  const socketPath = join(folder, "socket");
  const port = await freePort();
  const flags = ["--no-defaults", `--datadir=${join(folder, "data")}`, `--user=${userInfo().username}`];
  // A server that starts deletes every temporary table that it finds, also another server's.
  flags.push(`--tmpdir=${folder}`);
  await install(flags);
  const listening = [
    "--bind-address=127.0.0.1",
    `--port=${port}`,
    `--socket=${socketPath}`,
    "--skip-name-resolve",
  ];
  const server = restartableServer(daemon, [...flags, ...listening, ...extraFlags], port);
  await server.start();

  async function query(sql: string) {
    const connection = await createConnection({
      socketPath,
      user: "root",
      multipleStatements: true,
      connectTimeout: 60_000,
    });
    return connection.query(sql).finally(() => connection.end());
  }
  await query(`CREATE USER osprey@'127.0.0.1' IDENTIFIED BY '${PASSWORD}'`);
  let databases = 0;

  return {
    ...server,
    folder,
    query,
    /** The SQL that makes a database again, as the manual's backup does. */
    async dump(url: string) {
      const flags = [
        "--no-defaults",
        `--socket=${socketPath}`,
        "--user=root",
        "--single-transaction",
        "--hex-blob",
      ];
      return (await execa("mariadb-dump", [...flags, "--skip-comments", nameOf(url)])).stdout;
    },
    load: (url: string, input: string) =>
      execa("mariadb", ["--no-defaults", `--socket=${socketPath}`, "--user=root", nameOf(url)], { input }),
    /** The DATABASE_URL of a new, empty database, for a user with rights on nothing but such databases. */
    async newDatabase() {
      const name = `osprey${++databases}`;
      await query(`CREATE DATABASE ${name}; GRANT ALL ON ${name}.* TO osprey@'127.0.0.1'`);
      return `mysql://osprey:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/${name}`;
    },
    async stop() {
      await server.kill();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export async function startMariaDb() {
  // Debian keeps the server off ordinary users' PATH.
  const daemon = await which("mariadbd", { path: `${process.env.PATH}${delimiter}/usr/sbin` });
  return startServer(daemon, (flags) =>
    execa("mariadb-install-db", [...flags, "--auth-root-authentication-method=normal", "--skip-test-db"]),
  );
}

/** MySQL 8: the `mysqld` that MYSQLD names, or else conda-forge's, since Debian has none. */
export async function startMysql() {
  const install = (folder: string) =>
    execa("micromamba", [
      "create",
      "--yes",
      "--prefix",
      folder,
      "--channel",
      "conda-forge",
      "mysql-server=8.4",
    ]);
  if (!process.env.MYSQLD && !(await which("micromamba", { nothrow: true }))) {
    throw new Error("This test needs MySQL 8. Set MYSQLD to its server's path, or install micromamba.");
  }
  const daemon = process.env.MYSQLD ?? join(await cached("mysql", "8.4", install), "bin", "mysqld");
  return startServer(daemon, (flags) => execa(daemon, [...flags, "--initialize-insecure"]), ["--mysqlx=OFF"]);
}
