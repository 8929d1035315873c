import type { Broker } from "../broker";
import type { Cluster } from "../cluster";
import { type Address, formatAddress, type ListenerConfig } from "../config/listeners";
import type { BrokerStatus } from "../options";
import { BrokerServer } from "./server";

interface Node {
  listeners: ListenerConfig[];
  server?: BrokerServer;
}

/** Each broker takes the port after the one before it. */
const shifted = ({ host, port }: Address, by: number) => ({ host, port: port && port + by });

/** Gives each broker its sockets, and takes them away again when it is stopped. */
export class Nodes {
  private readonly nodes = new Map<number, Node>();

  constructor(
    private readonly cluster: Cluster,
    listeners: ListenerConfig[],
  ) {
    for (const [index, id] of [...cluster.configs.keys()].entries()) {
      const own = listeners.map((listener) => ({
        ...listener,
        bind: shifted(listener.bind, index),
        advertised: shifted(listener.advertised, index),
      }));
      this.nodes.set(id, { listeners: own });
    }
  }

  /** Returns each listener's bootstrap servers, by its name. */
  async listen(): Promise<Record<string, string>> {
    for (const broker of this.cluster.brokers.values()) await this.listenFor(broker);
    const all = [...this.nodes.values()].flatMap(({ listeners }) => listeners);
    const serversOf = (name: string) =>
      all.flatMap((listener) => (listener.name === name ? formatAddress(listener.advertised) : [])).join();
    return Object.fromEntries(all.map(({ name }) => [name, serversOf(name)]));
  }

  describe(): BrokerStatus[] {
    return Array.from(this.nodes, ([id, { listeners, server }]) => ({
      id,
      address: formatAddress((listeners[0] as ListenerConfig).advertised),
      state: server ? (this.cluster.brokers.get(id)?.isPaused ? "paused" : "running") : "stopped",
    }));
  }

  async start(id: number): Promise<void> {
    const node = this.node(id);
    await this.cluster.startBroker(id, (broker) => this.listenFor(broker));
    node.server?.resume();
  }

  async stop(id: number): Promise<void> {
    const node = this.node(id);
    await this.cluster.stopBroker(id, () => disconnect(node));
  }

  async pause(id: number): Promise<void> {
    this.node(id);
    await this.cluster.pauseBroker(id);
  }

  close(): void {
    for (const node of this.nodes.values()) disconnect(node);
  }

  private node(id: number): Node {
    const node = this.nodes.get(id);
    if (!node)
      throw new RangeError(`There is no broker ${id}. The ids are ${[...this.nodes.keys()].join(", ")}.`);
    return node;
  }

  private async listenFor(broker: Broker): Promise<void> {
    const node = this.node(broker.configs.nodeId);
    node.server = new BrokerServer(broker);
    try {
      // A port that the system gave is kept, so that clients find the broker again after a restart.
      for (const [index, listener] of node.listeners.entries())
        node.listeners[index] = await node.server.listen(listener);
    } catch (error) {
      disconnect(node);
      throw error;
    }
  }
}

function disconnect(node: Node): void {
  node.server?.close();
  node.server = undefined;
}
