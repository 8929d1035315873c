import { expect, test } from "vitest";
import { createRequestGuard } from "./request-guard";

const guard = createRequestGuard({ publicUrl: "https://osprey.example.com", allowedHosts: ["Inside"] });
const host = "127.0.0.1:8048";

function outcome(method, headers) {
  try {
    guard({ method, headers });
    return "allowed";
  } catch (error) {
    return error.code;
  }
}

test.each([
  ["allowed", "POST", { host }],
  ["allowed", "POST", { host: "[::1]:8048", origin: "http://[::1]:8048", "sec-fetch-site": "same-origin" }],
  ["allowed", "GET", { host: "inside:8048" }],
  ["allowed", "POST", { host, origin: "https://osprey.example.com" }],
  ["allowed", "GET", { host, "sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate" }],
  ["UNKNOWN_HOST", "GET", { host: "other.example:8048" }],
  ["UNKNOWN_HOST", "GET", { host: "localhost.other.example" }],
  ["UNKNOWN_HOST", "GET", {}],
  ["CROSS_SITE", "POST", { host, origin: "https://other.example" }],
  ["CROSS_SITE", "POST", { host, origin: "http://127.0.0.1:3000" }],
  ["CROSS_SITE", "POST", { host, origin: "null" }],
  ["CROSS_SITE", "POST", { host, "sec-fetch-site": "same-site", "sec-fetch-mode": "navigate" }],
  ["CROSS_SITE", "GET", { host, "sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors" }],
])("%s: %s with %j", (expected, method, headers) => {
  expect(outcome(method, headers)).toBe(expected);
});
