import { formatCount, formatSeconds } from "./format";
import type { Reason } from "./groups-lag";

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
