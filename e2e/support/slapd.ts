import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { Attribute, Change, Client } from "ldapts";
import { restartableServer } from "./background";
import { testCertificates } from "./certificates";
import { freePort } from "./network";

const BASE = "dc=osprey,dc=test";
const MANAGER = { dn: `cn=manager,${BASE}`, password: "the manager's password" };
export const LDAP_PASSWORD = "pässword (in LDAP)";

const dnOf = (user: string) => `uid=${user},ou=people,${BASE}`;
export const groupDnOf = (group: string) => `cn=${group},ou=groups,${BASE}`;

function entriesOf(groups: Record<string, string[]>) {
  const password = Buffer.from(LDAP_PASSWORD).toString("base64");
  return [
    `dn: ${BASE}\nobjectClass: domain\ndc: osprey`,
    ...["people", "groups"].map((ou) => `dn: ou=${ou},${BASE}\nobjectClass: organizationalUnit\nou: ${ou}`),
    ...[...new Set(Object.values(groups).flat())].map(
      (uid) =>
        `dn: ${dnOf(uid)}\nobjectClass: inetOrgPerson\nuid: ${uid}\ncn: ${uid}\nsn: ${uid}\nuserPassword:: ${password}`,
    ),
    // Such a group may not be empty, so the manager is in each.
    ...Object.entries(groups).map(([cn, users]) => {
      const members = [MANAGER.dn, ...users.map(dnOf)].map((dn) => `member: ${dn}`);
      return `dn: ${groupDnOf(cn)}\nobjectClass: groupOfNames\ncn: ${cn}\n${members.join("\n")}`;
    }),
  ];
}

/** OpenLDAP with these groups and their users. It takes a password only over TLS, and a bind without one always. */
export async function startSlapd(groups: Record<string, string[]>) {
  const folder = await mkdtemp(join(tmpdir(), "osprey-slapd-"));
  const { ca, server: certificate } = await testCertificates();
  const [port, tlsPort] = [await freePort(), await freePort()];
  const config = join(folder, "slapd.conf");
  const lines = [
    ...["core", "cosine", "inetorgperson", "nis"].map(
      (schema) => `include /etc/ldap/schema/${schema}.schema`,
    ),
    ...["modulepath /usr/lib/ldap", "moduleload back_mdb", "allow bind_anon_dn", "security simple_bind=128"],
    ...[`TLSCertificateFile ${certificate}`, `TLSCertificateKeyFile ${certificate}`],
    ...[
      "database mdb",
      `directory ${folder}`,
      `suffix ${BASE}`,
      `rootdn ${MANAGER.dn}`,
      `rootpw "${MANAGER.password}"`,
    ],
    "access to * by anonymous auth",
  ];
  await writeFile(config, `${lines.join("\n")}\n`);
  await execa("/usr/sbin/slapadd", ["-f", config], { input: `${entriesOf(groups).join("\n\n")}\n` });
  const [url, tlsUrl] = [`ldap://127.0.0.1:${port}`, `ldaps://127.0.0.1:${tlsPort}`];
  const server = restartableServer(
    "/usr/sbin/slapd",
    ["-f", config, "-h", `${url} ${tlsUrl}`, "-d", "0"],
    tlsPort,
  );
  await server.start();

  async function asManager(work: (client: Client) => Promise<void>) {
    const client = new Client({ url: tlsUrl, tlsOptions: { ca: await readFile(ca) } });
    await client.bind(MANAGER.dn, MANAGER.password);
    await work(client).finally(() => client.unbind());
  }
  function changeGroup(group: string, operation: "add" | "delete", type: string, value: string) {
    const modification = new Attribute({ type, values: [value] });
    return asManager((client) => client.modify(groupDnOf(group), new Change({ operation, modification })));
  }

  return {
    ...server,
    url,
    tlsUrl,
    ca,
    /** Osprey's options for it, but for the address and the authority. */
    args: ["--ldap-base", BASE, "--ldap-bind-dn", MANAGER.dn],
    env: { OSPREY_LDAP_PASSWORD: MANAGER.password },
    removeMember: (group: string, user: string) => changeGroup(group, "delete", "member", dnOf(user)),
    addGroupName: (group: string, name: string) => changeGroup(group, "add", "cn", name),
    /** The entry stays the same, and so does its place in the group. */
    async renameUser(uid: string, next: string, group: string) {
      await asManager((client) => client.modifyDN(dnOf(uid), dnOf(next)));
      await changeGroup(group, "add", "member", dnOf(next));
    },
    /** Gives the name, and with it the groups, to a new entry. */
    replaceUser: (uid: string) =>
      asManager(async (client) => {
        await client.del(dnOf(uid));
        await client.add(dnOf(uid), {
          objectClass: "inetOrgPerson",
          uid,
          cn: uid,
          sn: uid,
          userPassword: LDAP_PASSWORD,
        });
      }),
    async stop() {
      await server.kill();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
