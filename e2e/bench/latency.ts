import { setTimeout as delay } from "node:timers/promises";
import { type Osprey, startOsprey } from "../support/osprey";
import { alternateWarm, type Contestant, sides, withBoth } from "./contestants";
import { load, onNewTopic } from "./passes";
import { repeat, type Scenario } from "./report";

/** Twenty open tabs, each asking twice a second. */
const REQUEST_EVERY_MS = 25;

const roundTrips = (broker: Contestant, COUNT: number, ACKS: string) =>
  onNewTopic(broker, { records: COUNT }, (TOPIC) => load(broker, "latency", { TOPIC, COUNT, ACKS }));

async function whileBusy<Result>({ api }: Osprey, work: () => Promise<Result>) {
  let isDone = false;
  const cluster = "local";
  const reads = [api.overview.get, api.topics.list, api.groups.list, api.history.series];
  const browse = async () => {
    for (let turn = 0; !isDone; turn++)
      await Promise.all([reads[turn % reads.length]?.({ cluster }), delay(REQUEST_EVERY_MS)]);
  };
  const measure = () => work().finally(() => (isDone = true));
  return (await Promise.all([measure(), browse()]))[0];
}

export const latency: Scenario = ({ runs, scaled }) =>
  withBoth(
    () => ({ syncing: true }),
    async (brokers) => {
      const count = scaled(5_000);
      const quiet = await alternateWarm(runs, (name) => roundTrips(brokers[name], count, "all"));
      const osprey = await startOsprey({ args: ["--demo"], pages: false });
      try {
        const { bootstrapServers } = osprey;
        const inside = { ...brokers.osprey, bootstrapServers, port: Number(bootstrapServers.split(":")[1]) };
        const busy = await whileBusy(osprey, () => repeat(runs + 1, () => roundTrips(inside, count, "all")));
        const row = {
          work: "End-to-end latency, 99th percentile",
          unit: "ms",
          ...sides(quiet, "p99Ms"),
          target: 2,
        } as const;
        return [
          row,
          {
            ...row,
            work: "The same while Osprey's dashboard is busy",
            osprey: busy.slice(1).map(({ p99Ms }) => p99Ms),
          },
        ];
      } finally {
        await osprey.stop();
      }
    },
  );
