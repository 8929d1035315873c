import { formatCount, formatExact, formatSeconds } from "./format";
import type { Cause, Reason } from "./groups-lag";

/** The parameters of a reason's sentence, on pages and in notifications. */
export function reasonValues(reason: Reason, where: string) {
  return {
    where,
    records: "records" in reason ? formatCount(reason.records) : "",
    count: "records" in reason ? Number(reason.records) : 0,
    duration: "seconds" in reason ? formatSeconds(reason.seconds) : "",
    rate: "perSecond" in reason ? formatCount(reason.perSecond) : "",
  };
}

/** The parameters of a cause's sentence. A partition's number is a name, so its digits are not grouped. */
export function causeValues(cause: Cause) {
  const unused = {
    topic: "",
    clientId: "",
    host: "",
    partitions: 0,
    members: 0,
    idle: 0,
    count: 0,
    share: 0,
  };
  return {
    ...unused,
    ...cause,
    partition: "partition" in cause ? String(cause.partition) : "",
    offset: "offset" in cause ? formatExact(cause.offset) : "",
    duration: "seconds" in cause ? formatSeconds(cause.seconds) : "",
  };
}
