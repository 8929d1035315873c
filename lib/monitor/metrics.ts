import type { Access } from "@/lib/contract/access";
import { CLUSTER_FAMILIES, type Family, SNAPSHOT_FAMILIES } from "./metric-families";
import { label, MetricsText } from "./metrics-text";
import type { Monitor } from "./monitor";
import { narrow } from "./narrow";
import { Pacer } from "./pacer";

export const METRICS_CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

/** Prometheus's text format, in pieces to send as they come. A cluster that is down shows no old values. */
export async function* renderMetrics(all: readonly Monitor[], access: Access): AsyncGenerator<Buffer> {
  const monitors = all.filter(({ name }) => access.allows({ cluster: name, anyPart: true }));
  const text = new MetricsText();
  const pacer = new Pacer();

  async function* write<Source>({ name, help, lines }: Family<Source>, sources: [cluster: string, Source][]) {
    text.comment(`HELP ${name} ${help}`);
    text.comment(`TYPE ${name} gauge`);
    for (const [cluster, source] of sources) {
      for (const _ of lines(text, `${name}{${label("cluster", cluster)}`, source) ?? []) {
        if (text.fullPieces.length === 0) continue;
        yield* text.fullPieces.splice(0);
        if (pacer.due) await pacer.rest();
      }
    }
  }

  // Taken first, so that every family shows the same sample.
  const snapshots = monitors.flatMap(({ name, snapshot, stale }) =>
    snapshot && !stale ? [[name, narrow(snapshot, name, access)] satisfies [string, unknown]] : [],
  );
  const clusters = monitors.map((monitor) => [monitor.name, monitor] satisfies [string, unknown]);
  for (const family of CLUSTER_FAMILIES) yield* write(family, clusters);
  for (const family of SNAPSHOT_FAMILIES) yield* write(family, snapshots);
  yield* text.finish();
}
