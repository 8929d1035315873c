import fc from "fast-check";
import { expect, test } from "vitest";
import { MalformedError, Reader, Writer } from "./codec";
import { FrameSplitter } from "./frames";
import * as apis from "./messages";
import { valuesOf } from "./testing/values";

test.each(Object.entries(apis))(
  "%s reads back what it wrote, and refuses damage only as malformed",
  (_name, api) => {
    for (const message of [api.request, api.response]) {
      for (let version = api.versions.min; version <= api.versions.max; version++) {
        const check = (value, position, byte) => {
          const writer = new Writer();
          message.write(writer, version, value);
          const bytes = Buffer.concat(writer.finish());
          const reader = new Reader(bytes);
          expect([message.read(reader, version), reader.remaining]).toEqual([value, 0]);
          if (bytes.length === 0) return;

          expect(() => message.read(new Reader(bytes.subarray(0, position % bytes.length)), version)).toThrow(
            MalformedError,
          );
          bytes[position % bytes.length] = byte;
          try {
            message.read(new Reader(bytes), version);
          } catch (error) {
            expect(error).toBeInstanceOf(MalformedError);
          }
        };
        fc.assert(fc.property(valuesOf(message, { version }), fc.nat(), fc.nat(255), check), {
          seed: version,
          numRuns: 5,
        });
      }
    }
  },
);

test("frames come out whole however the stream is cut", () => {
  const check = (payloads, cuts) => {
    const frames = payloads.map((payload) => Buffer.from(payload));
    const stream = Buffer.concat(frames.flatMap((frame) => [Buffer.from([0, 0, 0, frame.length]), frame]));
    const splitter = new FrameSplitter(255);
    const found = [];
    for (let start = 0, step = 0; start < stream.length; start += cuts[step++ % cuts.length]) {
      splitter.push(stream.subarray(start, start + cuts[step % cuts.length]));
      for (let frame = splitter.next(); frame; frame = splitter.next()) found.push(frame);
    }
    expect([found, splitter.buffered]).toEqual([frames, 0]);
  };
  const cuts = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 });
  fc.assert(fc.property(fc.array(fc.uint8Array({ maxLength: 40 })), cuts, check), { seed: 1 });
});

test("frames stay whole when every chunk and every pooled buffer is overwritten once it is released", () => {
  const check = (payloads, steps) => {
    const frames = payloads.map((payload) => Buffer.from(payload));
    const stream = Buffer.concat(frames.flatMap((frame) => [Buffer.from([0, 0, 0, frame.length]), frame]));
    const lent = new Set();
    const pool = {
      take: (length) => [...lent.add(Buffer.alloc(length + 3))].at(-1),
      giveBack(buffers) {
        for (const buffer of buffers) expect(lent.delete(buffer.fill(255))).toBe(true);
      },
    };
    const splitter = new FrameSplitter(255, pool);
    const shared = Buffer.alloc(60);
    const found = [];
    for (let start = 0, step = 0; start < stream.length; step++) {
      const { cut, isBlocked } = steps[step % steps.length];
      const chunk = shared.subarray(0, stream.copy(shared, 0, start, start + cut));
      start += cut;
      splitter.push(chunk);
      const next = () => (isBlocked && start < stream.length ? undefined : splitter.next());
      for (let frame = next(); frame; frame = next()) found.push(Buffer.from(frame));
      splitter.release(chunk);
      shared.fill(255);
    }
    expect([found, splitter.buffered, lent.size]).toEqual([frames, 0, 0]);
  };
  const steps = fc.array(fc.record({ cut: fc.integer({ min: 1, max: 60 }), isBlocked: fc.boolean() }), {
    minLength: 1,
  });
  fc.assert(fc.property(fc.array(fc.uint8Array({ maxLength: 200, size: "max" })), steps, check), { seed: 1 });
});

test("a ten-byte varint is whole wherever it meets the end of the writer's buffer", () => {
  for (let before = 110; before < 130; before++) {
    const writer = new Writer();
    writer.bytes(Buffer.alloc(before));
    writer.varint(2 ** 62);
    expect(new Reader(writer.toBuffer().subarray(before)).varlong()).toBe(2 ** 62);
  }
});
