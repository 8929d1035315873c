import { expect, test } from "vitest";
import { linkStreamsTopics } from "./streams";

const group = (name, more) => [
  name,
  { name, type: "classic", members: [], isStreamsApplication: false, ...more },
];

test.each([
  ["shop-counts-changelog", "shop"],
  ["shop-eu-counts-repartition", "shop-eu"],
  ["shop-eu-changelog", "shop"],
  ["shop-KTABLE-FK-JOIN-SUBSCRIPTION-RESPONSE-0000000014-topic", "shop"],
  ["shop-orders", null],
  ["shop-changelog", null],
  ["audit-users-changelog", null],
])("%s belongs to %s", (name, application) => {
  const topic = { name, streamsApplication: null };
  linkStreamsTopics([topic], new Map([group("shop"), group("shop-eu"), group("audit", { members: [{}] })]));
  expect(topic.streamsApplication).toBe(application);
});
