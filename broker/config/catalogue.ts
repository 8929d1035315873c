import { type ConfigDefinition, MAX_INT, MAX_LONG, TOPIC_CONFIGS } from "@/lib/wire/configs";

export interface BrokerConfigDefinition extends ConfigDefinition {
  /** Whether it can be changed while the broker runs. */
  dynamic?: boolean;
}

type Definition = BrokerConfigDefinition;

const whole =
  (type: "short" | "int" | "long") =>
  (fallback: number | string | null, min = 1): Definition => ({
    type,
    default: fallback === null ? null : `${fallback}`,
    min,
  });
const [short, int, long] = [whole("short"), whole("int"), whole("long")];
const flag = (fallback: boolean): Definition => ({ type: "boolean", default: `${fallback}` });
const text = (fallback: string | null, allowed?: string[]): Definition => ({
  type: "string",
  default: fallback,
  allowed,
});
const list = (fallback: string | null, allowed?: string[]): Definition => ({
  type: "list",
  default: fallback,
  allowed,
});
const password: Definition = { type: "password", default: null };
const dynamic = (definition: Definition): Definition => ({ ...definition, dynamic: true });

const KEY_STORE_TYPES = ["JKS", "PKCS12", "PEM"];

/** The broker settings that have an effect, besides the defaults of topics. */
const OWN_CONFIGS = {
  "advertised.listeners": list(null),
  "allow.everyone.if.no.acl.found": flag(false),
  "authorizer.class.name": text("", [
    "",
    "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
    "kafka.security.authorizer.AclAuthorizer",
  ]),
  "auto.create.topics.enable": flag(true),
  "auto.leader.rebalance.enable": flag(true),
  "broker.id": int(null, 0),
  "broker.rack": text(null),
  "broker.session.timeout.ms": int(9000),
  "connection.failed.authentication.delay.ms": int(100, 0),
  "connections.max.idle.ms": long(600_000, -1),
  "connections.max.reauth.ms": long(0, 0),
  "controller.listener.names": list(null),
  "default.replication.factor": int(1),
  "delete.topic.enable": flag(true),
  "fetch.max.bytes": int(57_671_680, 1024),
  "follower.replication.throttled.rate": dynamic(long(MAX_LONG)),
  "group.consumer.assignors": list("uniform,range", ["uniform", "range"]),
  "group.consumer.heartbeat.interval.ms": int(5000),
  "group.consumer.max.heartbeat.interval.ms": int(15_000),
  "group.consumer.max.session.timeout.ms": int(60_000),
  "group.consumer.max.size": int(MAX_INT),
  "group.consumer.min.heartbeat.interval.ms": int(5000),
  "group.consumer.min.session.timeout.ms": int(45_000),
  "group.consumer.session.timeout.ms": int(45_000),
  "group.initial.rebalance.delay.ms": int(0, 0),
  "group.max.session.timeout.ms": int(1_800_000),
  "group.max.size": int(MAX_INT),
  "group.min.session.timeout.ms": int(6000, 0),
  "leader.imbalance.check.interval.seconds": long(300),
  "leader.replication.throttled.rate": dynamic(long(MAX_LONG)),
  "listener.security.protocol.map": text(
    "SASL_SSL:SASL_SSL,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_PLAINTEXT:SASL_PLAINTEXT",
  ),
  listeners: list(null),
  "log.cleaner.backoff.ms": dynamic(long(15_000, 0)),
  "log.flush.offset.checkpoint.interval.ms": int(60_000, 0),
  "log.retention.check.interval.ms": long(300_000),
  "log.retention.hours": int(168, -1),
  "log.retention.minutes": int(null, -1),
  "log.roll.hours": int(168),
  "log.roll.jitter.hours": int(0, 0),
  "max.connections": dynamic(int(10_000, 0)),
  "max.connections.per.ip": dynamic(int(MAX_INT, 0)),
  "max.incremental.fetch.session.cache.slots": int(1000, 0),
  "max.request.partition.size.limit": int(2000),
  "node.id": int(0, 0),
  "num.partitions": int(1),
  "offset.metadata.max.bytes": int(4096, 0),
  "offsets.retention.check.interval.ms": long(600_000),
  "offsets.retention.minutes": int(10_080),
  "offsets.topic.num.partitions": int(1),
  "offsets.topic.replication.factor": short(1),
  "offsets.topic.segment.bytes": int(104_857_600, 1_048_576),
  "osprey.allow.unauthenticated.remote": flag(false),
  "osprey.disk.reserve.bytes": long(256 * 1024 * 1024, 0),
  "osprey.registry.enable": flag(true),
  "osprey.registry.listener": text(""),
  "osprey.registry.port": { ...int(-1, -1), max: 65_535 },
  "producer.id.expiration.check.interval.ms": int(600_000),
  "producer.id.expiration.ms": dynamic(int(86_400_000)),
  "queued.max.request.bytes": long(512 * 1024 * 1024, -1),
  "quota.window.num": int(11),
  "quota.window.size.seconds": int(1),
  // Without effect, but kafka-reassign-partitions sets it along with the throttles.
  "replica.alter.log.dirs.io.max.bytes.per.second": dynamic(long(MAX_LONG)),
  "replica.lag.time.max.ms": long(30_000),
  "sasl.enabled.mechanisms": list("PLAIN,SCRAM-SHA-256,SCRAM-SHA-512", [
    "PLAIN",
    "SCRAM-SHA-256",
    "SCRAM-SHA-512",
  ]),
  "sasl.jaas.config": password,
  "sasl.server.max.receive.size": int(524_288),
  "socket.request.max.bytes": int(104_857_600),
  "ssl.client.auth": text("none", ["none", "requested", "required"]),
  "ssl.enabled.protocols": list("TLSv1.2,TLSv1.3", ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"]),
  "ssl.key.password": password,
  "ssl.keystore.certificate.chain": password,
  "ssl.keystore.key": password,
  "ssl.keystore.location": text(null),
  "ssl.keystore.password": password,
  "ssl.keystore.type": text("JKS", KEY_STORE_TYPES),
  "ssl.principal.mapping.rules": text("DEFAULT"),
  "ssl.truststore.certificates": password,
  "ssl.truststore.location": text(null),
  "ssl.truststore.password": password,
  "ssl.truststore.type": text("JKS", KEY_STORE_TYPES),
  "super.users": text(""),
  "transaction.max.timeout.ms": int(900_000),
  "transaction.remove.expired.transaction.cleanup.interval.ms": int(3_600_000),
  "transaction.state.log.num.partitions": int(1),
  "transaction.state.log.replication.factor": short(1),
  "transaction.state.log.segment.bytes": int(104_857_600, 1_048_576),
  "transactional.id.expiration.ms": int(604_800_000),
} satisfies Record<string, Definition>;

export type BrokerConfigKey = keyof typeof OWN_CONFIGS;

/** Settings that also exist in coarser units, in the order in which they count, each with its size in ms. */
export const COARSER_SYNONYMS: Record<string, Record<string, number>> = {
  "log.retention.ms": { "log.retention.minutes": 60_000, "log.retention.hours": 3_600_000 },
  "log.roll.ms": { "log.roll.hours": 3_600_000 },
  "log.roll.jitter.ms": { "log.roll.jitter.hours": 3_600_000 },
};

export const BROKER_CONFIGS = new Map<string, Definition>(Object.entries(OWN_CONFIGS));
for (const { brokerKey, ...definition } of Object.values(TOPIC_CONFIGS)) {
  if (!brokerKey) continue;
  const isUnset = brokerKey in COARSER_SYNONYMS || brokerKey === "log.flush.interval.ms";
  BROKER_CONFIGS.set(brokerKey, dynamic({ ...definition, default: isUnset ? null : definition.default }));
}

/** What a single group can override, with the broker setting behind it. */
export const GROUP_CONFIGS = {
  "consumer.heartbeat.interval.ms": "group.consumer.heartbeat.interval.ms",
  "consumer.session.timeout.ms": "group.consumer.session.timeout.ms",
} satisfies Record<string, BrokerConfigKey>;

/** Families of Kafka's settings that tune the JVM broker, or features that this one lacks. */
const WITHOUT_EFFECT = [
  /^(num\.(io|network)\.threads|num\.(recovery|replica)\..+|background\.threads|process\.roles)$/,
  /^(log\.dirs?|log\.dir\..+|log\.cleaner\.(enable|threads|io\..+|dedupe\..+)|log\.flush\.(scheduler|start)\..+)$/,
  /^(controller|controlled|zookeeper|metadata|replica|replication|remote|share|delegation|telemetry)\./,
  /^(metric|metrics|kafka\.metrics|confluent|inter\.broker|security\.inter|leader\.imbalance|auto\.leader)\./,
  /^broker\.(heartbeat|session|id)\.|\.purgatory\.|^(queued\.max\.requests|request\.timeout\.ms)$/,
  /^socket\.(send|receive|listen|connection)\.|^sasl\.(mechanism|kerberos|login|client)\./,
  /^group\.(coordinator|share|streams)\.|^group\.consumer\.((min\.|max\.)?assignment|migration|regex)\./,
  /^offsets\.(commit|load|topic\.compression)\.|^add\.partitions\.|^unstable\./,
  /^transaction\.(state\.log\.(min|load)|abort|partition|two)\./,
  /^ssl\.(endpoint|keymanager|trustmanager|protocol|provider|secure|allow)\b/,
];

export const isWithoutEffect = (key: string) => WITHOUT_EFFECT.some((family) => family.test(key));
