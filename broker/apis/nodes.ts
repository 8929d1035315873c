import type { Broker } from "../broker";
import type { Call } from "./handler";

/** A broker as the client can reach it: by the listener that it came through. Undefined unless it is alive. */
export function nodeFor(nodeId: number, asked: Broker, { session }: Call) {
  const broker = asked.cluster.brokers.get(nodeId);
  const endpoint =
    broker === asked
      ? session.endpoint
      : broker?.endpoints.find(({ name }) => name === session.endpoint.name);
  if (!broker?.isAlive || !endpoint) return undefined;
  return { nodeId, ...endpoint.advertised, rack: broker.configs.text("broker.rack") || null };
}

export const liveNodes = (broker: Broker, call: Call) =>
  broker.controller.nodeIds.flatMap((nodeId) => nodeFor(nodeId, broker, call) ?? []);
