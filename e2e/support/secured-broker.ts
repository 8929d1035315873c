import { prepareApacheKafka } from "./apache-kafka";
import { prepareBrokerProcess } from "./broker-process";
import type { Access } from "./clients/job";
import { freePort } from "./network";
import { startOsprey } from "./osprey";

const SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule required;";

export type SecuredBroker = Awaited<ReturnType<typeof startSecuredBroker>>;

/** A broker with ACLs and SCRAM, and an Osprey that manages it as the cluster `secured`, as its super user. */
export async function startSecuredBroker(kind: "embedded" | "apache", { pages = true } = {}) {
  const login = `127.0.0.1:${await freePort()}`;
  const broker = await (kind === "apache" ? prepareApacheKafka : prepareBrokerProcess)({
    settings: {
      listeners: `LOGIN://${login}`,
      "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,LOGIN:SASL_PLAINTEXT",
      "listener.name.login.sasl.enabled.mechanisms": "SCRAM-SHA-256,SCRAM-SHA-512",
      "listener.name.login.scram-sha-256.sasl.jaas.config": SCRAM,
      "listener.name.login.scram-sha-512.sasl.jaas.config": SCRAM,
      "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
      "super.users": "User:ANONYMOUS",
    },
  });
  const { bootstrapServers } = broker;
  const [osprey] = await Promise.all([
    startOsprey({ args: ["--cluster", `secured=${bootstrapServers}`, "--no-broker"], pages }),
    broker.start(),
  ]);
  return {
    osprey,
    cluster: "secured",
    bootstrapServers,
    port: Number(bootstrapServers.split(":")[1]),
    as: (user: string, password: string, bits: 256 | 512 = 256): Access => ({
      bootstrapServers: login,
      sasl: { mechanism: `SCRAM-SHA-${bits}`, user, password },
    }),
    async stop() {
      await Promise.all([osprey.stop(), broker.stop()]);
    },
  };
}
