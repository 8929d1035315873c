const SEED = 0x9747b28c;
const MIX = 0x5bd1e995;

/** MurmurHash2, with the seed of Kafka's Java client. */
function murmur2(bytes: Buffer): number {
  const rest = bytes.length % 4;
  const whole = bytes.length - rest;
  let hash = SEED ^ bytes.length;
  for (let at = 0; at < whole; at += 4) {
    const word = Math.imul(bytes.readInt32LE(at), MIX);
    hash = Math.imul(hash, MIX) ^ Math.imul(word ^ (word >>> 24), MIX);
  }
  if (rest > 0) hash = Math.imul(hash ^ bytes.readUIntLE(whole, rest), MIX);
  hash = Math.imul(hash ^ (hash >>> 13), MIX);
  return hash ^ (hash >>> 15);
}

/** Where Java's producer puts a key. */
export const partitionOfKey = (key: Buffer, partitionCount: number) =>
  (murmur2(key) & 0x7fff_ffff) % partitionCount;
