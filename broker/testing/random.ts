import { createCipheriv, createHash } from "node:crypto";

/** The same choices for the same seed, taken from a stream cipher's output. */
export function seeded(seed) {
  const stream = createCipheriv(
    "aes-256-ctr",
    createHash("sha256").update(`${seed}`).digest(),
    Buffer.alloc(16),
  );
  let pool = Buffer.alloc(0);
  let used = 0;
  const below = (limit) => {
    if (used === pool.length) [pool, used] = [stream.update(Buffer.alloc(4096)), 0];
    used += 4;
    return pool.readUInt32BE(used - 4) % limit;
  };
  return {
    below,
    chance: (share) => below(10_000) < share * 10_000,
    pick: (items) => items[below(items.length)],
  };
}
