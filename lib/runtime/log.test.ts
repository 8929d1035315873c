import { execa } from "execa";
import { expect, test } from "vitest";

test("an entry is a line of JSON, with an error's message and causes but nothing that it carries", async () => {
  const program = `
    import { createLog } from "./lib/runtime/log";
    const cause = Object.assign(new Error("the cause"), { row: "hidden" });
    const err = Object.assign(new TypeError("the fault", { cause }), { code: "E1", input: "hidden" });
    createLog("info").debug("left out");
    createLog("info").error({ err }, "two\\nlines");`;
  const { stderr } = await execa("tsx", ["--eval", program], { preferLocal: true });

  expect(JSON.parse(stderr)).toMatchObject({
    level: "error",
    msg: "two\nlines",
    err: { type: "TypeError", code: "E1", message: "the fault: the cause" },
  });
  expect(stderr).not.toContain("hidden");
});
