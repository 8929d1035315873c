import kafkajs from "kafkajs";
import { kcat } from "@/e2e/support/clients";
import { withAdmin } from "@/e2e/support/clients/kafkajs";
import type { Osprey } from "@/e2e/support/osprey";

export const GROUPS = ["billing", "订单 a/b"];
const TOPICS = ["Orders", "orders", "customers", "payments"];

/** The flags that a fixture was written with. */
export const FIXTURE_FLAGS = [
  ...["--set", "authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer"],
  ...["--set", "super.users=User:ANONYMOUS"],
];

const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ConfigResourceTypes, ResourcePatternTypes } =
  kafkajs;

/** What independent clients find in the broker. */
export async function brokerContents(osprey: Osprey) {
  const records = async (topic: string, isolation: string) => {
    const format = ["-f", "%p %o %T %k %h %s\\n", "-X", `isolation.level=${isolation}`];
    return (
      await kcat(osprey, ["-C", "-e", "-Z", "-X", "fetch.wait.max.ms=10", "-t", topic, ...format])
    ).sort();
  };
  return withAdmin(osprey, async (admin) => {
    const topicOf = async (name: string) => {
      const resources = [{ type: ConfigResourceTypes.TOPIC, name }];
      const [described] = (await admin.describeConfigs({ resources, includeSynonyms: false })).resources;
      return {
        name,
        offsets: (await admin.fetchTopicOffsets(name)).sort((a, b) => a.partition - b.partition),
        overrides: described?.configEntries
          .filter(({ configSource }) => configSource === kafkajs.ConfigSource.TOPIC_CONFIG)
          .map(({ configName, configValue }) => `${configName}=${configValue}`)
          .sort(),
        committed: await records(name, "read_committed"),
        all: await records(name, "read_uncommitted"),
      };
    };
    const { resources: acls } = await admin.describeAcls({
      resourceType: AclResourceTypes.ANY,
      resourcePatternType: ResourcePatternTypes.ANY,
      operation: AclOperationTypes.ANY,
      permissionType: AclPermissionTypes.ANY,
    });
    return {
      clusterId: (await admin.describeCluster()).clusterId,
      names: (await admin.listTopics()).sort(),
      topics: await Promise.all(TOPICS.map(topicOf)),
      commits: await Promise.all(GROUPS.map((groupId) => admin.fetchOffsets({ groupId }))),
      acls,
    };
  });
}

/** What REST tells of the things that the database holds. */
export async function databaseContents({ api }: Osprey, span: { from: number; to: number }) {
  const { times, metrics, marks } = await api.history.series({ cluster: "local", ...span });
  const alerts = (await api.alerts.list({})).items.filter(({ cluster }) => cluster === "local");
  return {
    saved: (await api.connections.list({})).items.filter(({ fixed }) => !fixed),
    rules: (await api.alertRules.list({})).items.map(({ firing: _, ...rule }) => rule),
    channels: (await api.alertChannels.list({})).items,
    silences: (await api.silences.list({})).items,
    alerts: alerts
      .map(({ id, name, firedAt }) => ({ id, name, firedAt }))
      .sort((a, b) => a.id.localeCompare(b.id)),
    history: { times, lag: metrics.lag, marks },
  };
}
