import { expectedOfOsprey } from "../deliberate-differences";
import { createMask, toText } from "./mask";
import { API_NAMES, type Step } from "./session";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const short = (value: unknown) => toText(value)?.slice(0, 600);

function* differingLeaves(kafka: unknown, osprey: unknown, path: string): Generator<string> {
  if (isObject(kafka) && isObject(osprey) && Object.keys(kafka).length === Object.keys(osprey).length) {
    for (const [key, value] of Object.entries(kafka)) {
      const name = Array.isArray(kafka) && isObject(value) ? (value.name ?? key) : key;
      yield* differingLeaves(value, osprey[key], `${path}.${name}`);
    }
  } else if (Array.isArray(kafka) && Array.isArray(osprey)) {
    const only = (here: unknown[], there: unknown[]) =>
      here.filter((item) => !there.map(toText).includes(toText(item)));
    yield `${path}: only Kafka ${short(only(kafka, osprey))}, only Osprey ${short(only(osprey, kafka))}`;
  } else if (kafka !== osprey) {
    yield `${path}: Kafka ${short(kafka)}, Osprey ${short(osprey)}`;
  }
}

/** A paragraph for each request that the two brokers answered differently. */
export function differences(kafka: Step[], osprey: Step[]) {
  const [maskKafka, maskOsprey] = [createMask(), createMask()];
  return kafka.slice(0, osprey.length + 1).flatMap((step, index) => {
    const leaves = [
      ...differingLeaves(maskKafka(expectedOfOsprey(step)), maskOsprey(osprey[index]?.answer), "answer"),
    ];
    const api = step.api ? `${API_NAMES.get(step.api)} v${step.version} ` : "";
    return leaves.length === 0
      ? []
      : [[`step ${index}: ${api}${short(step.request)}`, ...leaves].join("\n  ")];
  });
}
