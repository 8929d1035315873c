import { expect, onTestFinished, test, vi } from "vitest";
import { SignInLimiter } from "./sign-in-limiter";

test("an address gets ten wrong attempts a minute, and any number of right ones", async () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(1000);
  onTestFinished(() => clock.mockRestore());
  const limiter = new SignInLimiter();
  for (let attempt = 0; attempt < 30; attempt++) {
    limiter.admit("address", "a");
    if (attempt < 20) limiter.forgive("address", "a");
  }

  expect(() => limiter.admit("address", "a")).toThrow("Try again in 60 s");
  expect(() => limiter.admit("address", "b")).not.toThrow();
  clock.mockReturnValue(61_001);
  await vi.waitFor(() => limiter.admit("address", "a"), { timeout: 30_000 });
});
