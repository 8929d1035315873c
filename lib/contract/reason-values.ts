import { ENGLISH_FORMATS, formatExact } from "./format";
import type { Cause, Reason } from "./groups-lag";

/** The parameters of a reason's sentence, on pages and in notifications. */
export function reasonValues(reason: Reason, where: string, formats = ENGLISH_FORMATS) {
  return {
    where,
    records: "records" in reason ? formats.count(reason.records) : "",
    count: "records" in reason ? Number(reason.records) : 0,
    duration: "seconds" in reason ? formats.seconds(reason.seconds) : "",
    rate: "perSecond" in reason ? formats.count(reason.perSecond) : "",
  };
}

/** The parameters of a cause's sentence. A partition's number is a name, so its digits are not grouped. */
export function causeValues(cause: Cause, formats = ENGLISH_FORMATS) {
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
    duration: "seconds" in cause ? formats.seconds(cause.seconds) : "",
  };
}
