import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ErrorCode } from "@/lib/wire/errors";
import {
  BATCH_HEADER_BYTES,
  BatchField,
  Codec,
  codecOf,
  compress,
  MAX_DECOMPRESSED_BYTES,
  readBatchHeader,
  readRecords,
  sealBatch,
} from "@/lib/wire/records";
import { batchOf } from "../testing/requests";
import { testBroker } from "../testing/test-broker";

async function brokerWith(configs = {}) {
  const broker = await testBroker();
  await broker.createTopic("orders", configs);
  return broker;
}

function withBody(batch, codec, body) {
  const changed = Buffer.concat([batch.subarray(0, BATCH_HEADER_BYTES), body]);
  changed.writeInt16BE(codec, BatchField.Attributes);
  return sealBatch(changed);
}

test("a damaged batch is refused or, if it is still sound, can be read back", async () => {
  const broker = await brokerWith();
  const damage = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 255 })), {
    minLength: 1,
    maxLength: 3,
  });
  let accepted = 0;
  const check = async (codec, changes, cut, hasValidChecksum) => {
    const whole = batchOf([["key", "value"], "x".repeat(50), ["tombstone", null]], broker.clock.now(), {
      codec,
    });
    for (const [position, bits] of changes) whole[position % whole.length] ^= bits;
    const batch = whole.subarray(0, whole.length - cut);
    const { errorCode, baseOffset } = await broker.produceBatch(
      "orders",
      hasValidChecksum ? sealBatch(batch) : batch,
      { acks: 1 },
    );
    expect(baseOffset).toBe(errorCode === 0 ? BigInt(accepted * 3) : -1n);
    if (errorCode !== 0) return;
    accepted++;
    expect(
      readRecords((await broker.fetch("orders", baseOffset)).records).map(
        ({ offset }) => offset - baseOffset,
      ),
    ).toEqual([0n, 1n, 2n]);
  };
  const codecs = fc.constantFrom(...Object.values(Codec));
  await fc.assert(fc.asyncProperty(codecs, damage, fc.constantFrom(0, 0, 0, 1, 9), fc.boolean(), check), {
    seed: 1,
    numRuns: 3000,
  });
  expect(await broker.offsetAt("orders", -1)).toBe(accepted * 3);
});

test.each(Object.keys(Codec))("the records inside a batch with codec %s are checked", async (name) => {
  const broker = await brokerWith();
  const batch = batchOf(["a", "b"], broker.clock.now());
  const cutShort = compress(Codec[name], batch.subarray(BATCH_HEADER_BYTES, -1));
  expect((await broker.produceBatch("orders", withBody(batch, Codec[name], cutShort))).errorCode).toBe(
    ErrorCode.InvalidRecord,
  );
});

test.each(["gzip", "snappy", "lz4", "zstd"])(
  "a %s batch that would expand past the limit is refused",
  async (name) => {
    const broker = await brokerWith({ "max.message.bytes": 50_000_000 });
    const zeros = Buffer.alloc(MAX_DECOMPRESSED_BYTES + 1);
    const body =
      name === "gzip"
        ? Buffer.concat(Array(129).fill(gzipSync(zeros.subarray(0, 2 ** 20))))
        : compress(Codec[name], zeros);
    const reply = await broker.produceBatch("orders", withBody(batchOf(["a"], 0), Codec[name], body));
    expect(reply.errorCode).toBe(ErrorCode.MessageTooLarge);
  },
);

test("snappy is read both framed, as Java sends it, and bare", async () => {
  const broker = await brokerWith();
  const batch = batchOf(["a".repeat(100), "b"], broker.clock.now());
  const body = batch.subarray(BATCH_HEADER_BYTES);
  const block = (bytes) => {
    const compressed = compress(Codec.snappy, bytes);
    return Buffer.concat([Buffer.from([0, 0, 0, compressed.length]), compressed]);
  };
  const header = Buffer.from("\x82SNAPPY\0\0\0\0\x01\0\0\0\x01", "latin1");
  const framed = Buffer.concat([header, block(body.subarray(0, 40)), block(body.subarray(40))]);
  for (const payload of [framed, compress(Codec.snappy, body)])
    await broker.produceBatch("orders", withBody(batch, Codec.snappy, payload));
  expect(await broker.values("orders")).toEqual(["a".repeat(100), "b", "a".repeat(100), "b"]);
});

test("a batch is stored as it came, but for its offset and leader epoch", async () => {
  const broker = await brokerWith();
  const batch = batchOf(["a", "b"], broker.clock.now(), { codec: Codec.zstd });
  await broker.produceBatch("orders", batch);
  expect((await broker.fetch("orders", 0)).records.subarray(BatchField.Magic)).toEqual(
    batch.subarray(BatchField.Magic),
  );
});

test.each([
  ["uncompressed", 0],
  ["gzip", 1],
  ["snappy", 2],
  ["lz4", 3],
  ["zstd", 4],
])("compression.type=%s recompresses", async (type, codec) => {
  const broker = await brokerWith({ "compression.type": type });
  await broker.produce("orders", ["a", "b"], { codec: Codec.gzip });
  expect(codecOf(readBatchHeader((await broker.fetch("orders", 0)).records))).toBe(codec);
  expect(await broker.values("orders")).toEqual(["a", "b"]);
});

test("LogAppendTime stamps the broker's time, and CreateTime refuses a record from the far future", async () => {
  const broker = await brokerWith();
  const nowMs = broker.clock.now();
  const future = { timestamp: nowMs + 7_200_000 };
  expect((await broker.produce("orders", ["a"], future)).errorCode).toBe(ErrorCode.InvalidTimestamp);
  await broker.setConfigs("orders", { "message.timestamp.type": "LogAppendTime" });
  expect((await broker.produce("orders", ["a"], future)).logAppendTimeMs).toBe(BigInt(nowMs));
  expect(readRecords((await broker.fetch("orders", 0)).records)).toMatchObject([{ timestamp: nowMs }]);
});
