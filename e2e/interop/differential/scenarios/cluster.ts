import { decodeResponse } from "@/lib/wire/frames";
import {
  AlterPartitionReassignments,
  ApiVersions,
  DescribeCluster,
  DescribeLogDirs,
  DescribeQuorum,
  ElectLeaders,
  Fetch,
  FindCoordinator,
  Heartbeat,
  ListPartitionReassignments,
  Metadata,
  Produce,
} from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { batch, createTopic, fetchRequest, named, position, produce, produceRequest } from "./steps";

const software = { clientSoftwareName: "differential", clientSoftwareVersion: "1.0" };
const VERSION_AT = 6;

export const cluster = [
  scenario("API versions and features", { sweep: [ApiVersions] }, async (session) => {
    const view = ({ finalizedFeaturesEpoch, ...answer }) => ({
      ...answer,
      hasEpoch: finalizedFeaturesEpoch >= 0n,
    });
    await session.send(ApiVersions, software, { view });
    await session.send(ApiVersions, { ...software, clientSoftwareName: "not a name!" }, { view });
    await session.send(ApiVersions, { ...software, clusterId: "another", nodeId: 0 }, { view });
    await session.send(ApiVersions, { ...software, nodeId: 7 }, { view });
  }),

  scenario(
    "elections and reassignments",
    { sweep: [ElectLeaders, AlterPartitionReassignments] },
    async (session) => {
      const { name } = await createTopic(session, "placed");
      const missing = session.name("missing");
      for (const electionType of [0, 1]) {
        for (const [topic, partitions] of [
          [name, [0, 9]],
          [missing, [0]],
        ]) {
          await session.send(ElectLeaders, { electionType, topicPartitions: [{ topic, partitions }] });
        }
      }
      const move = (topic, partitionIndex, replicas) =>
        session.send(AlterPartitionReassignments, {
          topics: [{ name: topic, partitions: [{ partitionIndex, replicas }] }],
        });
      for (const replicas of [[0], [], [0, 0], [7], [-1], null]) await move(name, 0, replicas);
      await move(name, 9, [0]);
      await move(missing, 0, [0]);
    },
  ),

  scenario("framing", {}, async (session) => {
    const withVersion = (api, request, version, encodedAs = api.versions.min) => {
      const frame = session.connection.encode(api, encodedAs, request);
      frame.writeInt16BE(version, VERSION_AT);
      return frame;
    };
    const connection = session.connection;
    const refusal = await connection.exchange(withVersion(ApiVersions, software, 99, 3));
    session.note("ApiVersions from the future", decodeResponse(ApiVersions, 0, refusal));
    session.note("the same connection afterwards", (await connection.send(ApiVersions, software)).errorCode);

    const topic = named(session.name("any"));
    for (const version of [0, 1, 2]) {
      await session.sendBytes(
        `Produce v${version}`,
        withVersion(Produce, produceRequest(topic, batch(["a"])), version),
      );
    }
    await session.sendBytes("Fetch v3", withVersion(Fetch, fetchRequest(topic, [position(0)]), 3));
    await session.sendBytes("Metadata v99", withVersion(Metadata, { topics: [] }, 99));
    await session.sendBytes("an unknown key", Buffer.from("0000000a7ff0000000000001ffff", "hex"));
    await session.sendBytes("a negative size", Buffer.from("ffffffff", "hex"));
    await session.sendBytes("a size of 2 GB", Buffer.from("7fffffff", "hex"));
    await session.sendBytes("an empty frame", Buffer.from("00000000", "hex"));
    await session.sendBytes("HTTP", Buffer.from("GET / HTTP/1.1\r\n\r\n"));
    await session.sendBytes(
      "an array longer than its frame",
      Buffer.from("0000000e0003000100000001ffff7fffffff", "hex"),
    );

    const heartbeat = { groupId: session.name("group"), generationId: 1, memberId: "member" };
    const cut = session.connection.encode(Heartbeat, 0, heartbeat).subarray(0, -3);
    cut.writeInt32BE(cut.length - 4);
    await session.sendBytes("a request that ends early", cut);
    await session.another(null).send(Heartbeat, heartbeat);
  }),

  scenario("the cluster's description", { sweep: [DescribeCluster] }, async (session) => {
    await session.send(DescribeCluster, { includeClusterAuthorizedOperations: false });
    await session.send(DescribeCluster, {
      includeClusterAuthorizedOperations: true,
      includeFencedBrokers: true,
    });
    for (const endpointType of [2, 9]) {
      await session.send(DescribeCluster, { includeClusterAuthorizedOperations: false, endpointType });
    }
  }),

  scenario("the quorum", { sweep: [DescribeQuorum] }, async (session) => {
    // The two metadata logs hold different records, so their lengths and epochs differ.
    const view = ({ errorCode, topics, nodes }) => ({
      errorCode,
      nodes: nodes.map(({ nodeId }) => nodeId),
      partitions: topics.flatMap(({ topicName, partitions }) =>
        partitions.map(
          ({ errorCode, partitionIndex, leaderId, highWatermark, currentVoters, observers }) => ({
            ...{ topicName, partitionIndex, errorCode, leaderId, observers },
            voters: currentVoters.map((voter) => [voter.replicaId, voter.logEndOffset >= highWatermark]),
          }),
        ),
      ),
    });
    for (const [topicName, partitionIndex] of [
      ["__cluster_metadata", 0],
      ["__cluster_metadata", 1],
      ["other", 0],
    ]) {
      await session.send(
        DescribeQuorum,
        { topics: [{ topicName, partitions: [{ partitionIndex }] }] },
        { view },
      );
    }
  }),

  scenario("coordinators", { sweep: [FindCoordinator] }, async (session) => {
    for (const keyType of [0, 1]) {
      for (const key of ["name", ""])
        await session.send(FindCoordinator, { key, keyType, coordinatorKeys: [key, "订单 组"] });
    }
    await session.send(FindCoordinator, { key: "name", keyType: 9, coordinatorKeys: ["name"] });
  }),

  scenario(
    "log folders and reassignments",
    { sweep: [DescribeLogDirs, ListPartitionReassignments] },
    async (session) => {
      const topic = await createTopic(session, "sized", 2);
      await produce(session, topic, batch(["one", "two"]));
      const view = (answer) => ({
        ...answer,
        results: answer.results.map((folder) => ({
          ...folder,
          topics: folder.topics.filter(({ name }) => session.owns(name)),
          totalBytes: folder.totalBytes > 0n,
          usableBytes: folder.usableBytes > 0n,
        })),
      });
      const some = [
        { ...topic, partitions: [0, 5] },
        { topic: session.name("missing"), partitions: [0] },
      ];
      for (const topics of [null, some, []]) await session.send(DescribeLogDirs, { topics }, { view });

      await session.send(ListPartitionReassignments, { topics: null });
      await session.send(ListPartitionReassignments, { topics: [{ ...topic, partitionIndexes: [0, 5] }] });
    },
  ),
];
