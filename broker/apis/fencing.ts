import { ErrorCode } from "@/lib/wire/errors";
import type { Outcome } from "../refusal";

/** Before `firstVersion`, a client knows of being fenced only under the older error. */
export const fencedErrorFor = ({ errorCode }: Outcome, version: number, firstVersion: number) =>
  errorCode === ErrorCode.ProducerFenced && version < firstVersion
    ? ErrorCode.InvalidProducerEpoch
    : errorCode;
