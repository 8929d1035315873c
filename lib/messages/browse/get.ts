import { refusal } from "@/lib/contract/errors";
import type { GetInput } from "@/lib/contract/messages";
import type { Message } from "@/lib/contract/messages-fields";
import { toMessage } from "../decode/message";
import { Scan } from "../scan";
import type { Source } from "../source";

/** Why a scan of one partition found nothing at an offset. */
export function absenceOf({ bounds: [bounds] }: Scan, offset: string, orNext = false) {
  const { logStart = 0, stableEnd = 0, logEnd = 0 } = bounds ?? {};
  const at = orNext ? Math.max(Number(offset), stableEnd) : Number(offset);
  if (at >= logEnd) return refusal("MESSAGE_NOT_WRITTEN", { offset });
  if (at < logStart) return refusal("MESSAGE_DELETED", { offset, start: String(logStart) });
  return refusal(at >= stableEnd ? "MESSAGE_NOT_SETTLED" : "MESSAGE_ABSENT", { offset: String(at) });
}

export async function* get(source: Source, input: GetInput, signal?: AbortSignal): AsyncGenerator<Message> {
  const { partition, offset, orNext, maxLength } = input;
  const selection = {
    partitions: String(partition),
    from: offset,
    to: orNext ? undefined : offset,
    aborted: !orNext,
  };
  const scan = await Scan.open(source, selection, { signal });
  for await (const { records } of scan.slices(1)) {
    const [found] = await scan.read(records);
    if (found) return yield toMessage(found, maxLength);
  }
  throw absenceOf(scan, offset, orNext);
}
