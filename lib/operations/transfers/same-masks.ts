import { isDeepStrictEqual } from "node:util";
import { refusal } from "@/lib/contract/errors";
import type { Source } from "@/lib/messages/source";
import type { Context } from "../context";
import { masksOf } from "../masking/store";

/** Long work runs on the rules that it started with, so it has to end when they change. */
export async function requireSameMasks({ services }: Context, cluster: string, sources: Source[]) {
  for (const { topic, masks } of sources) {
    if (!isDeepStrictEqual(await masksOf(services.database, cluster, topic), masks))
      throw refusal("MASKING_CHANGED", { topic });
  }
}
