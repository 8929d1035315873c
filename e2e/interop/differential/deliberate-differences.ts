import type { Api, ResponseOf } from "@/lib/wire/api";
import { DescribeConfigs } from "@/lib/wire/messages";
import { CLOSED, type Step } from "./harness/session";

const difference = <A extends Api>(
  reason: string,
  api: A,
  rewrite: (kafka: ResponseOf<A>, step: Step) => unknown,
) => ({ reason, api, rewrite });

/** Where Osprey answers otherwise on purpose. Each row turns Kafka's answer into the one that Osprey must give. */
const DELIBERATE_DIFFERENCES = [
  difference("Settings come without Kafka's documentation", DescribeConfigs, (answer) => answer),
];

export function expectedOfOsprey(step: Step) {
  if (step.answer === CLOSED) return step.answer;
  const rows = DELIBERATE_DIFFERENCES.filter(({ api }) => api === step.api);
  return rows.reduce((answer, { rewrite }) => rewrite(answer as never, step), step.answer);
}
