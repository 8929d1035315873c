import type { FileFormat } from "@/lib/contract/transfers-fields";
import type { Source } from "@/lib/messages/source";
import type { Context } from "../context";
import { requireSameMasks } from "./same-masks";

const TYPES = { jsonl: "application/jsonl", csv: "text/csv; charset=utf-8" };
const RECHECK_BYTES = 4 * 2 ** 20;

interface Download {
  cluster: string;
  name: string;
  format: FileFormat;
  /** What it is read from. The list is complete by the first piece. */
  sources: Source[];
}

/** The first piece comes ahead of the answer, so that a refusal is an error and not a broken file. */
export async function sendFile(
  context: Context,
  { cluster, name, format, sources }: Download,
  pieces: AsyncGenerator<Uint8Array, void>,
): Promise<ReadableStream<Uint8Array>> {
  let ahead: IteratorResult<Uint8Array, void> | undefined = await pieces.next();
  const isMasked = sources.some(({ masks }) => masks.length > 0);
  context.sendAs?.(`${name}${isMasked ? ".masked" : ""}.${format}`, TYPES[format]);
  const stop = () => void pieces.return().catch(() => undefined);
  let uncheckedBytes = 0;
  return new ReadableStream({
    async pull(stream) {
      if (uncheckedBytes > RECHECK_BYTES) {
        uncheckedBytes = 0;
        await requireSameMasks(context, cluster, sources).catch((error) => {
          stop();
          throw error;
        });
      }
      for (;;) {
        const { done, value } = ahead ?? (await pieces.next());
        ahead = undefined;
        if (done) return stream.close();
        uncheckedBytes += value.length;
        if (value.length > 0) return stream.enqueue(value);
      }
    },
    cancel: stop,
  });
}
