export interface Address {
  host: string;
  port: number;
}

export const formatAddress = ({ host, port }: Address) =>
  host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;

/** Reads `bootstrap.servers`. As in Kafka's clients, an entry may start with a listener name. */
export function parseAddresses(bootstrapServers: string): Address[] {
  return bootstrapServers.split(",").map((entry) => {
    const match = /^(?:\w+:\/\/)?(?:\[([^\]\s]+)\]|([^:\s/]+)):(\d{1,5})$/.exec(entry.trim());
    const host = match?.[1] ?? match?.[2];
    const port = Number(match?.[3]);
    if (!host || port < 1 || port > 65_535) throw new Error(`"${entry}" is not an address: write HOST:PORT.`);
    return { host, port };
  });
}
