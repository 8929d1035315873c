import { type ClientOptions, KafkaClient } from "./client";
import { ConnectionError } from "./errors";

function asFailure(error: unknown): ConnectionError {
  if (error instanceof ConnectionError) return error;
  throw error;
}

/** Goes the whole way that a client goes: to a bootstrap address, then to each address that it advertises. */
export async function checkCluster(options: ClientOptions) {
  const client = KafkaClient.create(options);
  try {
    const metadata = await client.metadata([]).catch(asFailure);
    if (metadata instanceof ConnectionError) {
      const { step, address, message } = metadata;
      return { clusterId: null, brokers: 0, failures: [{ step, address, detail: message }] };
    }
    const outcomes = await Promise.all(
      metadata.brokers.map(async ({ nodeId }) => {
        const outcome = await client.broker(nodeId).catch(asFailure);
        if (!(outcome instanceof ConnectionError)) return [];
        const detail = `Broker ${nodeId} advertises an address that does not work from here: ${outcome.message}`;
        return [{ step: "advertised" as const, address: outcome.address, detail }];
      }),
    );
    return { clusterId: metadata.clusterId, brokers: outcomes.length, failures: outcomes.flat() };
  } finally {
    client.close();
  }
}
