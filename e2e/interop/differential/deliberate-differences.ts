// docs/broker-compatibility.md tells users of these.
import { normalizeConfig, TOPIC_CONFIGS } from "@/lib/wire/configs";
import { ConfigSource } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import * as apis from "@/lib/wire/messages";
import { readBatchHeader, splitBatches } from "@/lib/wire/records";
import { CLOSED, type Step } from "./harness/session";

/** Moves between log folders, delegation tokens, the controller's own calls, telemetry, share and streams groups. */
const NOT_SERVED = [34, 38, 39, 40, 41, 57, 64, 71, 72, 76, 77, 78, 79, 80, 81];
const FIRST_KEY_FOR_SHARE_STATE = 83;
const FEATURES = ["group.version", "transaction.version"];
const REFUSED_BEFORE_THE_LOG = [
  ErrorCode.CorruptMessage,
  ErrorCode.MessageTooLarge,
  ErrorCode.RecordListTooLarge,
  ErrorCode.InvalidProducerEpoch,
  ErrorCode.InvalidTxnState,
  ErrorCode.TransactionAbortable,
];

/**
 * Where Osprey answers otherwise on purpose. Each rule is shown every object in Kafka's answer, and gives the
 * fields that Osprey must have in their place.
 */
const RULES = {
  "APIs and features that are left out": (item, { api }) =>
    api === apis.ApiVersions &&
    item.apiKeys && {
      apiKeys: item.apiKeys.filter(
        ({ apiKey }) => !NOT_SERVED.includes(apiKey) && apiKey < FIRST_KEY_FOR_SHARE_STATE,
      ),
      supportedFeatures: item.supportedFeatures.filter(({ name }) => FEATURES.includes(name)),
      finalizedFeatures: item.finalizedFeatures.filter(({ name }) => FEATURES.includes(name)),
    },

  "settings come without documentation": (item) => item.documentation && { documentation: null },

  "TLS settings cannot change while the broker runs": (item) =>
    item.name?.startsWith("ssl.") && { readOnly: true },

  "no cluster-wide min.insync.replicas is written at the first start": (item) => {
    const isKafkas = ({ name }) => name === "min.insync.replicas";
    if (item.resourceName === "" && item.configs)
      return { configs: item.configs.filter((entry) => !isKafkas(entry)) };
    if (!isKafkas(item) || item.configSource !== ConfigSource.DynamicDefaultBroker) return undefined;
    return { configSource: ConfigSource.Default, ...(item.synonyms && { synonyms: item.synonyms.slice(1) }) };
  },

  "a value that a broker setting gives in minutes or hours names it as its source": (item) =>
    item.name === "retention.ms" &&
    item.configSource === ConfigSource.Default &&
    item.value !== TOPIC_CONFIGS["retention.ms"].default && {
      configSource: ConfigSource.StaticBroker,
      synonyms: [
        { name: "log.retention.minutes", value: `${item.value / 60_000}`, source: ConfigSource.StaticBroker },
      ],
    },

  "a new topic's settings are echoed as they are stored": (item, { api }) =>
    api === apis.CreateTopics &&
    item.configSource === ConfigSource.Topic && {
      value: normalizeConfig(TOPIC_CONFIGS[item.name], item.value),
    },

  "bad input gets an error that names it, item by item": (item, { api, request }) => {
    const isUnknown = ({ errorCode }) => errorCode === ErrorCode.UnknownServerError;
    if (api === apis.CreateAcls) {
      return (
        item.inOrder?.every(isUnknown) &&
        item.inOrder.length > 0 && {
          inOrder: [{ errorCode: ErrorCode.InvalidRequest }, { errorCode: ErrorCode.None }],
        }
      );
    }
    if (api === apis.DescribeAcls) return request.operation === 99 && { errorCode: ErrorCode.InvalidRequest };
    return (
      isUnknown(item) && {
        errorCode: "baseOffset" in item ? ErrorCode.InvalidRecord : ErrorCode.InvalidRequest,
      }
    );
  },

  "a refusal still tells the log's start": (item, { request }) =>
    request !== "a future format" &&
    "recordErrors" in item &&
    REFUSED_BEFORE_THE_LOG.includes(item.errorCode) &&
    item.logStartOffset === -1n && { logStartOffset: 0n },

  "a refusal still names the SCRAM user": (item, { api, request }) =>
    api === apis.DescribeUserScramCredentials && item.user === "" && { user: request.users[0].name },

  "a batch whose records skip offsets is refused": (item, { request }) =>
    request === "a gap in the offsets" &&
    "logEnd" in item && { errorCode: ErrorCode.InvalidRecord, baseOffset: -1n, logEnd: 0n },

  "every write in a transaction is checked against its transactional id": (item, { request }) =>
    request.transactionalId?.endsWith("borrowed") &&
    "baseOffset" in item && { errorCode: ErrorCode.InvalidProducerIdMapping, baseOffset: -1n },

  "a fetch lists no aborted transaction that begins after its records": (item) => {
    if (!item.abortedTransactions?.length) return undefined;
    const { lastOffset } = readBatchHeader([...splitBatches(item.records)].at(-1));
    return {
      abortedTransactions: item.abortedTransactions.filter(({ firstOffset }) => firstOffset <= lastOffset),
    };
  },
};

function rewrite(value, step) {
  if (Array.isArray(value)) return value.map((item) => rewrite(item, step));
  if (typeof value !== "object" || value === null || Buffer.isBuffer(value)) return value;
  const changed = Object.values(RULES).reduce((item, rule) => Object.assign(item, rule(item, step) || {}), {
    ...value,
  });
  return Object.fromEntries(Object.entries(changed).map(([name, item]) => [name, rewrite(item, step)]));
}

export function expectedOfOsprey(step: Step) {
  // Kafka answers a request in the middle of a login before it hangs up; Osprey only hangs up.
  if (step.api === apis.Metadata && step.answer?.errorCode === ErrorCode.IllegalSaslState) return CLOSED;
  return rewrite(step.answer, step);
}
