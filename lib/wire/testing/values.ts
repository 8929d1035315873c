import fc from "fast-check";

const bytes = fc.uint8Array({ maxLength: 20 }).map((values) => Buffer.from(values));
const signed = (bits) => fc.integer({ min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 });

const WILD = {
  bool: fc.boolean(),
  int8: signed(8),
  int16: signed(16),
  uint16: fc.nat(0xffff),
  int32: signed(32),
  int64: fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
  float64: fc.double(),
  string: fc.string({ unit: "binary" }),
  uuid: fc
    .uint8Array({ minLength: 16, maxLength: 16 })
    .map((values) => Buffer.from(values).toString("base64url")),
  bytes,
  records: fc.oneof(bytes, fc.constant(Buffer.alloc(5000, 7))),
};

const mostly = (tame, wild) => fc.oneof({ arbitrary: tame, weight: 5 }, { arbitrary: wild, weight: 1 });
const small = fc.integer({ min: -2, max: 4 });

/** Values that often name something that exists, and so reach past a handler's first check. */
const TAME = {
  ...WILD,
  int8: mostly(small, WILD.int8),
  int16: mostly(small, WILD.int16),
  int32: mostly(small, WILD.int32),
  int64: mostly(small.map(BigInt), WILD.int64),
  string: mostly(
    fc.constantFrom("a", "a", "", "retention.ms", "__proto__", "constructor", "user"),
    WILD.string,
  ),
};

/** Any value of a message. With a version, only the fields that it has differ from their fallback. */
export function valuesOf({ fields }, { isTame = false, version = undefined } = {}) {
  const of = (type) => {
    if (version < type.minVersion || version > type.maxVersion) return fc.constant(type.fallback);
    const present = type.fields
      ? valuesOf(type, { isTame, version })
      : type.element
        ? fc.array(of(type.element), { maxLength: 3 })
        : (isTame ? TAME : WILD)[type.kind];
    return (version ?? Number.POSITIVE_INFINITY) >= type.nullableFrom ? fc.option(present) : present;
  };
  return fc.record(Object.fromEntries(Object.entries(fields).map(([name, type]) => [name, of(type)])), {
    noNullPrototype: true,
  });
}
