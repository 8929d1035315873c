import { defineApi } from "../api";
import {
  array,
  boolean,
  int8,
  int16,
  int32,
  int64,
  nullable,
  since,
  string,
  struct,
  uint16,
  withDefault,
} from "../codec";

const keyValue = struct({ key: string, value: string });

const topicInfo = struct({
  name: string,
  partitions: int32,
  replicationFactor: int16,
  topicConfigs: array(keyValue),
});

const endpoint = struct({ host: string, port: uint16 });

const taskOffset = struct({ subtopologyId: string, partition: int32, offset: int64 });

const taskIds = struct({ subtopologyId: string, partitions: array(int32) });

const assignment = struct({
  activeTasks: array(taskIds),
  standbyTasks: array(taskIds),
  warmupTasks: array(taskIds),
});

const topologyDescriptionNode = struct({
  name: since(1, string),
  nodeType: since(1, int8),
  sourceTopics: since(1, array(string)),
  sinkTopic: since(1, nullable(string)),
  stores: since(1, array(string)),
  successors: since(1, array(string)),
});

const topologyDescriptionSubtopology = struct({
  subtopologyId: since(1, string),
  nodes: since(1, array(topologyDescriptionNode)),
});

const topologyDescriptionGlobalStore = struct({
  source: since(1, topologyDescriptionNode),
  processor: since(1, topologyDescriptionNode),
});

const topologyDescription = struct({
  subtopologies: since(1, array(topologyDescriptionSubtopology)),
  globalStores: since(1, array(topologyDescriptionGlobalStore)),
});

/** Describes groups on the streams protocol, with their topology and tasks. */
export const StreamsGroupDescribe = defineApi({
  key: 89,
  versions: { min: 0, max: 1, flexibleFrom: 0 },
  request: {
    groupIds: array(string),
    includeAuthorizedOperations: boolean,
    includeTopologyDescription: since(1, boolean),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    groups: array(
      struct({
        errorCode: int16,
        errorMessage: nullable(string),
        groupId: string,
        groupState: string,
        groupEpoch: int32,
        assignmentEpoch: int32,
        topology: nullable(
          struct({
            epoch: int32,
            subtopologies: nullable(
              array(
                struct({
                  subtopologyId: string,
                  sourceTopics: array(string),
                  repartitionSinkTopics: array(string),
                  stateChangelogTopics: array(topicInfo),
                  repartitionSourceTopics: array(topicInfo),
                }),
              ),
            ),
          }),
        ),
        members: array(
          struct({
            memberId: string,
            memberEpoch: int32,
            instanceId: nullable(string),
            rackId: nullable(string),
            clientId: string,
            clientHost: string,
            topologyEpoch: int32,
            processId: string,
            userEndpoint: nullable(endpoint),
            clientTags: array(keyValue),
            taskOffsets: array(taskOffset),
            taskEndOffsets: array(taskOffset),
            assignment: assignment,
            targetAssignment: assignment,
            isClassic: boolean,
          }),
        ),
        authorizedOperations: withDefault(-2147483648, int32),
        topologyDescription: since(1, nullable(topologyDescription)),
        topologyDescriptionStatus: since(1, int8),
        assignorName: since(1, nullable(string)),
      }),
    ),
  },
});
