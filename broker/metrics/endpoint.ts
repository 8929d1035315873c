import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Cluster } from "../cluster";
import { Meter } from "./meter";

/** Named as Prometheus's JMX exporter names Apache Kafka's, with `lowercaseOutputName` and no rules. */
function exposition({ produce, fetch }: Meter): string {
  const { user, system } = process.cpuUsage();
  const topics = (name: string) => `kafka_server_brokertopicmetrics_count{name="${name}PerSec"}`;
  const requests = Object.entries({ Produce: produce, FetchConsumer: fetch });
  return [
    `${topics("BytesIn")} ${produce.recordBytes}`,
    `${topics("BytesOut")} ${fetch.recordBytes}`,
    `${topics("FailedProduceRequests")} ${produce.failures}`,
    `${topics("FailedFetchRequests")} ${fetch.failures}`,
    ...requests.map(
      ([request, { count }]) =>
        `kafka_network_requestmetrics_count{name="RequestsPerSec",request="${request}"} ${count}`,
    ),
    ...requests.map(
      ([request, { percentile99Ms }]) =>
        `kafka_network_requestmetrics_99thpercentile{name="TotalTimeMs",request="${request}"} ${percentile99Ms}`,
    ),
    `process_cpu_seconds_total ${(user + system) / 1e6}`,
    `process_resident_memory_bytes ${process.memoryUsage.rss()}`,
    "",
  ].join("\n");
}

/** Serves every broker's metrics on one free loopback port. A broker counts from its first scrape on. */
export async function serveMetrics({ brokers }: Cluster) {
  const server = createServer(({ url = "", headers }, response) => {
    const broker = brokers.get(Number(/^\/brokers\/(\d+)\/metrics$/.exec(url)?.[1]));
    // Any other name is a page of another site, whose DNS points here.
    if (headers.host !== host) response.writeHead(403).end();
    else if (!broker || broker.isPaused) response.writeHead(404).end();
    else {
      broker.meter ??= new Meter();
      response.writeHead(200, { "content-type": "text/plain; version=0.0.4" }).end(exposition(broker.meter));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: `http://${host}/brokers/{id}/metrics`,
    close: () => server.close().closeAllConnections(),
  };
}
