import {
  AclOperation,
  AclPatternType,
  AclPermission,
  AclResourceType,
  ConfigOperation,
} from "@/lib/wire/enums";
import * as apis from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { describeGroup, listGroups } from "./classic-groups";
import { consumerMember } from "./consumer-groups";
import { deleteBefore } from "./fetch";
import { loginAs } from "./login";
import {
  alter,
  batch,
  commit,
  committed,
  createTopic,
  describeTopics,
  fetchFrom,
  initProducer,
  listOffset,
  named,
  offsetsOf,
  produce,
  topicResource,
  topicSpec,
} from "./steps";

const { CreateAcls, DeleteAcls, DescribeAcls } = apis;
const { Topic, Group, Cluster, TransactionalId } = AclResourceType;
const { Literal, Prefixed, Match } = AclPatternType;

export const acl = (resourceType, resourceName, operation, fields = {}) => ({
  resourceType,
  resourceName,
  resourcePatternType: Literal,
  principal: "User:alice",
  host: "*",
  operation,
  permissionType: AclPermission.Allow,
  ...fields,
});

const ANY = { resourceTypeFilter: 1, patternTypeFilter: 1, operation: 1, permissionType: 1 };

export const grant = (session, creations) =>
  session.send(CreateAcls, { creations }, { view: ({ results }) => ({ inOrder: results }) });
export const revokeAll = (session) => session.send(DeleteAcls, { filters: [ANY] });

/** Sends every API that asks for a permission. The requests that would change something are harmless or only validate. */
async function tryEverything(admin, user) {
  const topic = await createTopic(admin, "topic");
  const missing = named(admin.name("missing"));
  const [groupId, transactionalId] = [admin.name("group"), admin.name("transaction")];
  await commit(admin, groupId, topic, 0);
  const { producerId, producerEpoch } = await initProducer(admin, transactionalId);
  const producer = { transactionalId, producerId, producerEpoch };
  const own = (list, field) => (answer) => ({
    errorCode: answer.errorCode,
    own: answer[list].filter((item) => admin.owns(item[field])).map((item) => item[field]),
  });
  const errorsOnly = (list) => (answer) => answer[list].map(({ errorCode }) => ({ errorCode }));
  const timed = { timeoutMs: 30_000, validateOnly: true };

  await describeTopics(user, [topic.name, missing.name], { includeTopicAuthorizedOperations: true });
  await user.send(apis.Metadata, { topics: [{ name: null, topicId: topic.topicId }] });
  await user.send(apis.Metadata, { topics: null }, { view: own("topics", "name") });
  await user.send(apis.DescribeTopicPartitions, { topics: [topic, missing] });
  await user.send(apis.DescribeCluster, { includeClusterAuthorizedOperations: true });
  await produce(user, topic, batch(["hello"]));
  await fetchFrom(user, topic);
  for (const target of [topic, missing]) await listOffset(user, target);
  await user.send(apis.OffsetForLeaderEpoch, {
    topics: [{ ...topic, partitions: [{ partition: 0, leaderEpoch: 0 }] }],
  });
  await user.send(apis.DescribeProducers, { topics: [{ ...topic, partitionIndexes: [0] }] });
  await deleteBefore(user, topic, 0);
  const withoutSettings = ({ topics: [made] }) => ({ ...made, configs: made.configs?.length > 0 });
  await user.send(
    apis.CreateTopics,
    { topics: [topicSpec(missing.name)], ...timed },
    { view: withoutSettings },
  );
  await user.send(apis.CreatePartitions, { topics: [{ ...topic, count: 2 }], ...timed });
  for (const resource of [topicResource(topic), { resourceType: 4, resourceName: "0" }]) {
    await user.send(apis.DescribeConfigs, { resources: [resource] }, { view: errorsOnly("results") });
    await alter(user, resource, [[ConfigOperation.Set, "compression.type", "lz4"]], true);
    await user.send(apis.AlterConfigs, { resources: [{ ...resource, configs: [] }], ...timed });
  }

  for (const [keyType, key] of [groupId, transactionalId].entries())
    await user.send(apis.FindCoordinator, { keyType, coordinatorKeys: [key] });
  await commit(user, groupId, topic, 1);
  for (const asked of [topic, null]) await committed(user, groupId, asked);
  await describeGroup(user, groupId);
  await listGroups(user);
  const stranger = { groupId, memberId: "stranger", generationId: 1 };
  await user.send(apis.JoinGroup, {
    ...stranger,
    sessionTimeoutMs: 1,
    protocolType: "consumer",
    protocols: [],
  });
  await user.send(apis.SyncGroup, {
    ...stranger,
    protocolType: "consumer",
    protocolName: "range",
    assignments: [],
  });
  await user.send(apis.Heartbeat, stranger);
  await user.send(apis.LeaveGroup, { groupId, members: [stranger] });
  await consumerMember(user, `${groupId}-modern`, "a", { subscribedTopicNames: [topic.name] }).join();
  await user.send(apis.ConsumerGroupDescribe, {
    groupIds: [`${groupId}-modern`],
    includeAuthorizedOperations: true,
  });

  await initProducer(user);
  await user.send(
    apis.AddPartitionsToTxn,
    {
      v3AndBelowTransactionalId: transactionalId,
      v3AndBelowProducerId: producerId,
      v3AndBelowProducerEpoch: producerEpoch,
      v3AndBelowTopics: [{ ...topic, partitions: [0] }],
    },
    { version: 3 },
  );
  await user.send(apis.AddPartitionsToTxn, {
    transactions: [{ ...producer, verifyOnly: true, topics: [{ ...topic, partitions: [0] }] }],
  });
  await user.send(apis.AddOffsetsToTxn, { ...producer, groupId });
  await user.send(apis.TxnOffsetCommit, { ...producer, groupId, topics: offsetsOf(topic, 1) });
  await produce(
    user,
    topic,
    batch(["in a transaction"], { ...producer, baseSequence: 0, transactional: true }),
    { transactionalId },
  );
  await user.send(apis.DescribeTransactions, { transactionalIds: [transactionalId] });
  await user.send(
    apis.ListTransactions,
    { stateFilters: [], producerIdFilters: [] },
    { view: own("transactionStates", "transactionalId") },
  );
  await user.send(apis.EndTxn, { ...producer, committed: false });
  await initProducer(user, transactionalId);
  await user.send(apis.WriteTxnMarkers, {
    markers: [
      {
        ...producer,
        transactionResult: false,
        coordinatorEpoch: 0,
        topics: [{ ...missing, partitionIndexes: [0] }],
      },
    ],
  });

  const outcome = ({ errorCode }) => ({ errorCode });
  await user.send(apis.DescribeLogDirs, { topics: [] }, { view: outcome });
  await user.send(
    apis.DescribeQuorum,
    { topics: [{ topicName: "__cluster_metadata", partitions: [{ partitionIndex: 0 }] }] },
    { view: outcome },
  );
  await user.send(apis.ListPartitionReassignments, {});
  await user.send(apis.ListConfigResources, { resourceTypes: [16] });
  await user.send(DescribeAcls, { ...ANY, principalFilter: "User:nobody" });
  await user.send(CreateAcls, {
    creations: [acl(Topic, "harmless", AclOperation.Read, { principal: "User:nobody" })],
  });
  await user.send(DeleteAcls, { filters: [{ ...ANY, principalFilter: "User:nobody" }] });
  await user.send(apis.DescribeClientQuotas, { components: [], strict: true });
  await user.send(apis.AlterClientQuotas, {
    entries: [{ entity: [{ entityType: "user", entityName: "nobody" }], ops: [] }],
    ...timed,
  });
  await user.send(apis.DescribeUserScramCredentials, { users: [{ name: "nobody" }] });
  await user.send(apis.AlterUserScramCredentials, {
    upsertions: [],
    deletions: [{ name: "nobody", mechanism: 1 }],
  });

  await user.send(apis.OffsetDelete, {
    groupId,
    topics: [{ ...topic, partitions: [{ partitionIndex: 0 }] }],
  });
  await user.send(apis.DeleteGroups, { groupsNames: [groupId] });
  await user.send(apis.DeleteTopics, { topics: [{ name: topic.name }, { name: missing.name }], ...timed });
}

const {
  All,
  Read,
  Write,
  Create,
  Delete,
  Alter,
  Describe,
  DescribeConfigs,
  AlterConfigs,
  ClusterAction,
  IdempotentWrite,
} = AclOperation;

/** Each is a list of `[resource type, operation]` that the user is allowed. */
const GRANTS = {
  nothing: [],
  "describing everything": [Topic, Group, TransactionalId, Cluster].map((type) => [type, Describe]),
  "reading topics and groups": [
    [Topic, Read],
    [Group, Read],
  ],
  "writing topics and transactions": [
    [Topic, Write],
    [TransactionalId, Write],
  ],
  "groups and transactions without topics": [
    [Group, All],
    [TransactionalId, All],
  ],
  "creating and deleting": [
    [Topic, Create],
    [Topic, Delete],
    [Group, Delete],
  ],
  altering: [
    [Topic, Alter],
    [Cluster, Alter],
  ],
  "reading settings": [
    [Topic, DescribeConfigs],
    [Cluster, DescribeConfigs],
  ],
  "changing settings": [
    [Topic, AlterConfigs],
    [Cluster, AlterConfigs],
  ],
  "acting as a broker": [
    [Cluster, ClusterAction],
    [Cluster, Create],
    [Cluster, IdempotentWrite],
  ],
  everything: [Topic, Group, TransactionalId, Cluster].map((type) => [type, All]),
};

export const acls = [
  scenario("ACLs without an authorizer", {}, async (session) => {
    await grant(session, [acl(Topic, "topic", Read)]);
    await session.send(DescribeAcls, ANY);
    await revokeAll(session);
  }),

  scenario(
    "managing ACLs",
    { setup: "secured", sweep: [CreateAcls, DescribeAcls, DeleteAcls] },
    async (session) => {
      const sales = acl(Topic, "sales", Read);
      await grant(session, [
        sales,
        sales,
        acl(Topic, "sal", Write, { resourcePatternType: Prefixed, host: "10.0.0.1" }),
        acl(Topic, "*", All, { principal: "User:*", permissionType: AclPermission.Deny }),
        acl(Group, "sales", Read, { principal: "User:bob" }),
        acl(Cluster, "kafka-cluster", Alter),
      ]);
      const wrongs = [
        { resourceName: "" },
        { resourceType: Cluster },
        { principal: "alice" },
        { resourceType: 1 },
        { resourcePatternType: Match },
        { operation: 1 },
        { permissionType: 1 },
        { operation: 99 },
      ];
      for (const wrong of wrongs) await grant(session, [{ ...sales, ...wrong }, sales]);

      const filters = [
        {},
        { resourceTypeFilter: Group },
        { resourceNameFilter: "sales" },
        { resourceNameFilter: "sales", patternTypeFilter: Match },
        { patternTypeFilter: Prefixed },
        { principalFilter: "User:alice", operation: Read },
        { hostFilter: "10.0.0.1" },
        { permissionType: AclPermission.Deny },
        { operation: 99 },
      ].map((filter) => ({ ...ANY, ...filter }));
      for (const filter of filters) await session.send(DescribeAcls, filter);
      await session.send(DeleteAcls, {
        filters: [filters[1], filters[3], { ...ANY, resourceNameFilter: "nothing" }],
      });
      await revokeAll(session);
    },
  ),

  ...Object.entries(GRANTS).map(([name, allowed]) =>
    scenario(`a user who is allowed ${name}`, { setup: "secured" }, async (session) => {
      const on = (type, operation) =>
        type === Cluster
          ? acl(type, "kafka-cluster", operation)
          : acl(type, session.name(""), operation, { resourcePatternType: Prefixed });
      await grant(
        session,
        allowed.map(([type, operation]) => on(type, operation)),
      );
      await tryEverything(session, await loginAs(session, "alice"));
      await revokeAll(session);
    }),
  ),

  scenario("which ACL wins", { setup: "secured" }, async (session) => {
    const topic = await createTopic(session, "topic");
    const users = [await loginAs(session, "alice"), await loginAs(session, "bob")];
    const deny = { permissionType: AclPermission.Deny };
    const rules = [
      acl(Topic, topic.name, Write, { host: "10.0.0.1" }),
      acl(Topic, topic.name, Write, { host: "127.0.0.1" }),
      acl(Topic, "*", All, { principal: "User:*" }),
      acl(Topic, session.name("to"), Write, { ...deny, resourcePatternType: Prefixed }),
      acl(Topic, topic.name, Describe, { ...deny, principal: "User:bob" }),
      acl(Topic, "*", All, { ...deny, principal: "User:*" }),
    ];
    for (const rule of rules) {
      await grant(session, [rule]);
      for (const user of users) {
        await produce(user, topic, batch(["hello"]));
        await describeTopics(user, [topic.name], { includeTopicAuthorizedOperations: true });
        await initProducer(user);
      }
    }
    await describeTopics(users[0], [session.name("asked")], { allowAutoTopicCreation: true });
    await produce(session, topic, batch(["a super user is never denied"]));
    await revokeAll(session);
  }),
];
