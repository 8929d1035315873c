import { splitList } from "@/lib/wire/configs";
import { ConfigOperation } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { IncrementalAlterConfigs } from "@/lib/wire/messages";
import { overridable } from "../config/validation";
import { Refusal } from "../refusal";
import { changeConfigs, refuseNull } from "./config-changes";
import { defineHandler } from "./handler";

/** Leaves the overrides that it does not name as they are. Appending and subtracting work on lists. */
export const incrementalAlterConfigs = defineHandler(IncrementalAlterConfigs, (request, broker, call) =>
  changeConfigs(request, broker, call, ({ resourceType, configs }, before) => {
    const after = new Map(Object.entries(before));
    for (const { name, value, configOperation } of configs) {
      if (configOperation === ConfigOperation.Delete) {
        after.delete(name);
      } else if (configOperation === ConfigOperation.Set) {
        after.set(name, refuseNull(name, value));
      } else if (configOperation === ConfigOperation.Append || configOperation === ConfigOperation.Subtract) {
        const given = splitList(refuseNull(name, value));
        const definition = overridable(broker.configs, resourceType, name);
        if (definition.type !== "list") throw new Refusal(ErrorCode.InvalidConfig, `${name} is not a list`);
        const current = splitList(after.get(name) ?? definition.default ?? "");
        const isAppend = configOperation === ConfigOperation.Append;
        after.set(
          name,
          (isAppend ? [...current, ...given] : current.filter((entry) => !given.includes(entry))).join(),
        );
      } else {
        throw new Refusal(ErrorCode.InvalidRequest, `The operation ${configOperation} is unknown`);
      }
    }
    return after;
  }),
);
