import { AlterConfigs } from "@/lib/wire/messages";
import { changeConfigs, refuseNull } from "./config-changes";
import { defineHandler } from "./handler";

/** Every override that the request does not repeat is removed. */
export const alterConfigs = defineHandler(AlterConfigs, (request, broker, call) =>
  changeConfigs(request, broker, call, ({ configs }) =>
    configs.map(({ name, value }) => [name, refuseNull(name, value)] as const),
  ),
);
