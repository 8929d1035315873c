import { Decoder } from "../decode/decoder";

export const SOURCE = {
  settings: { bootstrapServers: "127.0.0.1:1" },
  topic: "orders",
  keyFormat: "auto",
  valueFormat: "auto",
  masks: [],
  silentBrokers: [],
};

const bytesOf = (content) => (content === null ? null : Buffer.from(content));

export const stored = ({ key = null, value = null, headers = {} }) => ({
  partition: 0,
  offset: 7,
  timestamp: 1_700_000_000_000,
  key: bytesOf(key),
  value: bytesOf(value),
  headers: Object.entries(headers).map(([name, content]) => ({ key: name, value: bytesOf(content) })),
  aborted: false,
});

export async function decode(fields, source = {}) {
  const [record] = await new Decoder({ ...SOURCE, ...source }).decode([stored(fields)]);
  return record;
}

export function long(value) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(BigInt(value));
  return bytes;
}
