import { partsOf } from "@/lib/connect/failures";
import { DONE } from "@/lib/contract/fields";
import { operations } from "../implement";
import { secretsOf, withConnect } from "./connect";
import { get, list, plugins } from "./read";
import { create, update, validate } from "./settings";

/** `passing` are the states that the connector and its tasks are about to leave. */
const turn = (verb: "pause" | "resume", passing: string[]) =>
  operations.connectors[verb].handler(({ input: { cluster, connector }, context }) =>
    withConnect(context, cluster, async (watch) => {
      const before = (await watch.client.status(connector)).connector.state;
      await watch.client.turn(connector, verb);
      await watch.showChange(
        connector,
        (found) => !found || partsOf(found.status).every(({ state }) => !passing.includes(state)),
      );
      const after = watch.reading.connectors.get(connector)?.status.connector.state;
      context.noteInAudit({ before: { state: before }, after: { state: after } });
      return DONE;
    }),
  );

export const connectors = {
  list,
  get,
  plugins,
  validate,
  create,
  update,
  pause: turn("pause", ["RUNNING"]),
  resume: turn("resume", ["PAUSED", "STOPPED"]),

  restart: operations.connectors.restart.handler(
    ({ input: { cluster, connector, task, onlyFailed }, context }) =>
      withConnect(context, cluster, async (watch) => {
        const { client } = watch;
        await (task === undefined
          ? client.restart(connector, onlyFailed)
          : client.restartTask(connector, task));
        await watch.showChange(
          connector,
          (found) => !found || partsOf(found.status).every(({ state }) => state !== "RESTARTING"),
        );
        return DONE;
      }),
  ),

  delete: operations.connectors.delete.handler(({ input: { cluster, connector }, context }) =>
    withConnect(context, cluster, async (watch) => {
      const { client } = watch;
      context.noteInAudit({ before: (await secretsOf(client, await client.config(connector))).hidden });
      await client.delete(connector);
      await watch.showChange(connector, (found) => !found);
      return DONE;
    }),
  ),
};
