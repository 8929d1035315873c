import type { RecordHeader } from "@/lib/wire/records";

/** A record as Kafka holds it. Its buffers are views of a whole fetch, so keeping one keeps all of that. */
export interface StoredRecord {
  partition: number;
  offset: number;
  timestamp: number;
  key: Buffer | null;
  value: Buffer | null;
  headers: RecordHeader[];
  aborted: boolean;
}
