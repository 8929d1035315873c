import { expect, test } from "vitest";
import { TOPIC_CONFIGS } from "@/lib/wire/configs";
import { configQuantity } from "./format-config";

test("the unit read from a setting's name is the catalogue's", () => {
  const units = { duration: "ms", bytes: "bytes" };

  for (const [name, { unit }] of Object.entries(TOPIC_CONFIGS)) {
    expect(units[configQuantity(name)], name).toBe(unit);
  }
});
