import { expect, test } from "vitest";
import { TOPIC_CONFIGS } from "@/lib/wire/configs";
import { applyDraft, editOf } from "./draft";

const defaults = Object.entries(TOPIC_CONFIGS).map(([name, { default: value }]) => ({
  name,
  value,
  fallback: value,
  source: "default",
}));
const override = { name: "segment.ms", value: "60000", fallback: "604800000", source: "topic" };
const edit = (entries, draft) => editOf(entries.map((entry) => applyDraft(entry, draft)));

test("typing again what every field shows changes nothing", () => {
  const retyped = Object.fromEntries(defaults.map((entry) => [entry.name, applyDraft(entry, {}).text]));

  expect(defaults.filter((entry) => applyDraft(entry, retyped).change !== "none")).toEqual([]);
});

test("the same value in another unit is no change, and another value is sent in Kafka's unit", () => {
  expect(edit(defaults, { "retention.ms": "168h", "segment.bytes": "512 MiB" })).toEqual({
    set: { "segment.bytes": "536870912" },
    remove: [],
  });
});

test("back to default removes the override and shows what returns", () => {
  expect(applyDraft(override, { "segment.ms": null }).text).toBe("7 d");
  expect(edit([override], { "segment.ms": null })).toEqual({ set: {}, remove: ["segment.ms"] });
});

test.each([
  ["segment.bytes", "2 GiB"],
  ["retention.ms", ""],
  ["min.cleanable.dirty.ratio", "1.5"],
])("%s of %j is marked, and not sent", (name, text) => {
  const entry = defaults.find((candidate) => candidate.name === name);

  expect(applyDraft(entry, { [name]: text }).change).toBe("invalid");
  expect(edit([entry], { [name]: text })).toEqual({ set: {}, remove: [] });
});
