import { ErrorCode } from "@/lib/wire/errors";
import { DescribeCluster } from "@/lib/wire/messages";
import { defineHandler } from "./handler";
import { liveNodes } from "./nodes";

const EndpointType = { Broker: 1, Controller: 2 };

/** The controller has no endpoint of its own, so only brokers can be asked for. */
export const describeCluster = defineHandler(DescribeCluster, (request, broker, call) => {
  if (request.endpointType !== EndpointType.Broker) {
    const isKnown = request.endpointType === EndpointType.Controller;
    const errorCode = isKnown ? ErrorCode.MismatchedEndpointType : ErrorCode.UnsupportedEndpointType;
    return { errorCode, errorMessage: "This endpoint is a broker's", clusterId: "", brokers: [] };
  }

  return {
    errorCode: ErrorCode.None,
    clusterId: broker.clusterId,
    controllerId: broker.configs.nodeId,
    brokers: liveNodes(broker, call).map((node) => ({ ...node, brokerId: node.nodeId })),
    clusterAuthorizedOperations: call.rights.operationBits(
      request.includeClusterAuthorizedOperations,
      "Cluster",
    ),
  };
});
