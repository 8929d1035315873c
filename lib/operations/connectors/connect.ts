import type { Config, ConnectClient } from "@/lib/connect/client";
import { Secrets } from "@/lib/connect/secrets";
import type { ConnectWatch } from "@/lib/connect/watch";
import { refusal } from "@/lib/contract/errors";
import { monitorOf } from "../clusters/view";
import { withService } from "../connections/services";
import type { Context } from "../context";

/** Undefined if the cluster has no Connect. */
export const watchOf = (context: Context, cluster: string) =>
  context.services.connects.get(monitorOf(context, cluster));

export function withConnect<Result>(
  context: Context,
  cluster: string,
  calls: (watch: ConnectWatch) => Promise<Result>,
): Promise<Result> {
  const watch = watchOf(context, cluster);
  if (!watch) throw refusal("CONNECT_NOT_SET", { cluster });
  return withService("connect", () => calls(watch));
}

export const secretsOf = async (client: ConnectClient, config: Config) =>
  new Secrets(config, await client.passwordNames(config));
