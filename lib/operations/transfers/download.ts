import type { FileFormat } from "@/lib/contract/transfers-fields";
import type { Context } from "../context";

const TYPES = { jsonl: "application/jsonl", csv: "text/csv; charset=utf-8" };

/** The first piece comes ahead of the answer, so that a refusal is an error and not a broken file. */
export async function sendFile(
  { sendAs }: Context,
  name: string,
  format: FileFormat,
  pieces: AsyncGenerator<string | Uint8Array, void>,
): Promise<ReadableStream<Uint8Array>> {
  let ahead: IteratorResult<string | Uint8Array, void> | undefined = await pieces.next();
  sendAs?.(`${name}.${format}`, TYPES[format]);
  return new ReadableStream({
    async pull(stream) {
      for (;;) {
        const { done, value } = ahead ?? (await pieces.next());
        ahead = undefined;
        if (done) return stream.close();
        if (value.length > 0) return stream.enqueue(typeof value === "string" ? Buffer.from(value) : value);
      }
    },
    cancel: () => void pieces.return().catch(() => undefined),
  });
}
