import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import type { Cluster } from "../cluster";
import type { Configs } from "../config/configs";
import { formatAddress, type ListenerConfig, WILDCARDS } from "../config/listeners";
import { StartError } from "../start-error";

/** Where clients look for a broker and its registry when told nothing. */
const USUAL_PORTS = { broker: 9092, registry: 8081 };
const MAX_CONNECTIONS = 1000;

/** Holds the schema registry's port. All else of it is loaded for the first connection. */
export async function listenForRegistry(cluster: Cluster, configs: Configs, listeners: ListenerConfig[]) {
  const first = listeners[0] as ListenerConfig;
  const wanted = configs.text("osprey.registry.listener").toUpperCase() || first.name;
  const listener = listeners.find(({ name }) => name === wanted);
  if (!listener) throw new StartError(`osprey.registry.listener names ${wanted}. Add it to listeners too.`);
  const { report } = cluster.shared.host;
  const site = { cluster, configs, listener, hosts: listeners.map(({ advertised }) => advertised.host) };

  let loaded: Promise<Server> | undefined;
  const sockets = new Set<Socket>();
  const server = createServer({ pauseOnConnect: true, noDelay: true }, async (socket) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    loaded ??= import("./server").then(({ createRegistryServer }) => createRegistryServer(site));
    try {
      (await loaded).emit("connection", socket);
      socket.resume();
    } catch (error) {
      report("error", `The schema registry cannot run: ${(error as Error).message}`);
      socket.destroy();
    }
  });
  server.maxConnections = MAX_CONNECTIONS;

  const listen = (port: number) => once(server.listen(port, listener.bind.host || undefined), "listening");
  const given = configs.number("osprey.registry.port");
  const port = given >= 0 ? given : first.bind.port === USUAL_PORTS.broker ? USUAL_PORTS.registry : 0;
  await listen(port).catch(({ code }) => {
    const problem = `The schema registry cannot listen on port ${port} (${code}).`;
    if (given >= 0) throw new StartError(`${problem} Choose another osprey.registry.port.`);
    report("warn", `${problem} It takes a free one.`);
    return listen(0);
  });
  server.on("error", (error) => report("warn", `The schema registry missed a connection: ${error.message}`));

  // The first listener's name is the one that works on this machine.
  const { host } = (WILDCARDS.includes(listener.bind.host) ? first : listener).advertised;
  const address = formatAddress({ host, port: (server.address() as AddressInfo).port });
  return {
    url: `${listener.usesTls ? "https" : "http"}://${address}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
