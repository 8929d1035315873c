import { testCertificates } from "../support/certificates";
import { freePort } from "../support/network";
import { alternateWarm, type Name, type Results, sides, withBoth } from "./contestants";
import { type LoadSettings, load, onNewTopic } from "./passes";
import type { Row, Scenario } from "./report";

const LARGEST_BATCH_BYTES = 1_000_000;

const rowsOf = (work: string, results: Results<{ rate: number; cpuSeconds: number }>): Row[] => [
  { work, unit: "records/s", ...sides(results, "rate"), target: 1 },
  { work: `${work}: broker CPU`, unit: "s", ...sides(results, "cpuSeconds"), target: 1 },
];

/** Work that the kernel, a codec or a cipher bounds. */
export const bulk: Scenario = async ({ runs, scaled }) => {
  const { ca, server } = await testCertificates();
  const secure: Record<Name, string> = {
    osprey: `127.0.0.1:${await freePort()}`,
    kafka: `127.0.0.1:${await freePort()}`,
  };
  const setUp = (name: Name) => ({
    settings: {
      listeners: `SSL://${secure[name]}`,
      "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SSL:SSL",
      "ssl.keystore.type": "PEM",
      "ssl.keystore.location": server,
    },
  });

  return withBoth(setUp, async (brokers) => {
    const writeAndRead = (records: number, settings: (name: Name) => LoadSettings) =>
      alternateWarm(runs, (name) =>
        onNewTopic(brokers[name], { records }, async (TOPIC) => {
          const all = { TOPIC, COUNT: records, ACKS: 1, BATCH_BYTES: LARGEST_BATCH_BYTES, ...settings(name) };
          return {
            write: await load(brokers[name], "stream", all),
            read: await load(brokers[name], "backlog", all),
          };
        }),
      );
    const part = ({ osprey, kafka }: Awaited<ReturnType<typeof writeAndRead>>, field: "write" | "read") => ({
      osprey: osprey.map((result) => result[field]),
      kafka: kafka.map((result) => result[field]),
    });

    const plain = await writeAndRead(scaled(1_000_000), () => ({}));
    const rows = [
      ...rowsOf("1 MB batches", part(plain, "write")),
      ...rowsOf("Reading a backlog", part(plain, "read")),
    ];
    for (const COMPRESSION of ["lz4", "zstd", "snappy", "gzip"]) {
      const results = await writeAndRead(scaled(COMPRESSION === "gzip" ? 100_000 : 300_000), () => ({
        COMPRESSION,
      }));
      rows.push(...rowsOf(`${COMPRESSION} batches`, part(results, "write")));
    }
    const overTls = await writeAndRead(scaled(500_000), (name) => ({ BOOTSTRAP: secure[name], CA_FILE: ca }));
    return [
      ...rows,
      ...rowsOf("TLS, writing", part(overTls, "write")),
      ...rowsOf("TLS, reading", part(overTls, "read")),
    ];
  });
};

export const threeBrokers: Scenario = ({ runs, scaled }) =>
  withBoth(
    () => ({ brokers: 3, syncing: true }),
    async (brokers) => {
      const COUNT = scaled(200_000);
      const results = await alternateWarm(runs, (name) =>
        onNewTopic(brokers[name], { partitions: 6, replicas: 3, records: COUNT }, (TOPIC) =>
          load(brokers[name], "stream", { TOPIC, COUNT, BATCH_BYTES: 64 * 1024 }),
        ),
      );
      return rowsOf("Three brokers, three replicas, acks=all", results);
    },
  );
