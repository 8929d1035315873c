import pLimit, { type LimitFunction } from "p-limit";
import { refusal } from "@/lib/contract/errors";
import type { Move, Progress } from "@/lib/contract/reassignments";
import type { Database } from "@/lib/db/database";
import { digest } from "@/lib/db/digest";
import { unlessExists } from "@/lib/db/errors";
import { alterConfigs, type OwnedEdits } from "@/lib/kafka/configs";
import { unanswered } from "@/lib/kafka/errors";
import { listMoves, reassign } from "@/lib/kafka/replicas";
import type { Monitor } from "@/lib/monitor/monitor";
import { planThrottle, undoThrottle } from "./throttle";

/** A start that has not been confirmed after this long belongs to an Osprey that died in the middle of it. */
const START_GRACE_MS = 60_000;

type Run = NonNullable<Progress["run"]>;

/** What Osprey owes a cluster. It is stored before anything is changed, so that no crash can lose it. */
interface Ledger {
  run: Run | null;
  /** The moves may not have reached the cluster yet, so their absence does not mean that they have ended. */
  starting: boolean;
  undo: OwnedEdits[];
}

/** Kept by Kafka's cluster id, so that nothing is ever undone on another cluster behind the same name. */
export async function openLedger(database: Database, clusterId: string) {
  const id = digest(clusterId);
  const row = await database.run((db) => db.reassignment.findUnique({ where: { id } }));
  let revision = row?.revision;
  const ledger: Ledger = row ? JSON.parse(row.content) : { run: null, starting: false, undo: [] };

  /** False if another instance has written meanwhile. */
  async function save(next: Ledger): Promise<boolean> {
    const data = { revision: (revision ?? 0) + 1, content: JSON.stringify(next) };
    const saved = await database.run(async ({ reassignment }) =>
      revision === undefined
        ? unlessExists(reassignment.create({ data: { id, ...data } }))
        : (await reassignment.updateMany({ where: { id, revision }, data })).count > 0,
    );
    if (saved) revision = data.revision;
    return saved;
  }
  return { ...ledger, save };
}

const turns = new WeakMap<Monitor, LimitFunction>();

function turnsOf(monitor: Monitor): LimitFunction {
  const limit = turns.get(monitor) ?? pLimit(1);
  turns.set(monitor, limit);
  return limit;
}

async function settle(database: Database, { client, snapshot, options }: Monitor): Promise<void> {
  if (!snapshot || options.readOnly) return;
  const { run, starting, undo, save } = await openLedger(database, snapshot.clusterId);
  if (!run && undo.length === 0) return;
  if (run && starting && Math.abs(Date.now() - run.startedAt) < START_GRACE_MS) return;
  const lane = client.lane("throttles");
  if (((await lane.metadata([])).clusterId ?? "") !== snapshot.clusterId) return;
  if (run && (await listMoves(lane)).length > 0) return;
  const left = await undoThrottle(lane, undo);
  if (run || left.length < undo.length) await save({ run: null, starting: false, undo: left });
}

/** Removes the throttle of a run that has ended. */
export const settleRun = (database: Database, monitor: Monitor) =>
  turnsOf(monitor)(() => settle(database, monitor).catch(unanswered));

/** For every sample, which is also how a run that ended while Osprey was away is found. */
export async function settleRunIfIdle(database: Database, monitor: Monitor): Promise<void> {
  if (!monitor.problem && turnsOf(monitor).activeCount === 0) await settleRun(database, monitor);
}

/** Checks the moves against the cluster as it is now, and gives its id and its brokers. */
async function check({ client }: Monitor, moves: Move[]) {
  if ((await listMoves(client)).length > 0) throw refusal("REASSIGNMENT_RUNNING");
  const { clusterId, brokers, topics } = await client.metadata([...new Set(moves.map(({ topic }) => topic))]);
  const up = new Set(brokers.map(({ nodeId }) => nodeId));
  const live = new Map<string, number[]>();
  for (const { name, partitions } of topics) {
    for (const { partitionIndex, replicaNodes } of partitions)
      live.set(`${name} ${partitionIndex}`, replicaNodes);
  }
  for (const { topic, partition, from, to } of moves) {
    const key = `${topic} ${partition}`;
    if (`${live.get(key)}` !== `${from}`) throw refusal("PLAN_OUTDATED", { topic, partition });
    // So a partition that is named twice fails the second time.
    live.delete(key);
    const broker = to.find((id) => !from.includes(id) && !up.has(id));
    if (broker !== undefined) throw refusal("BROKER_NOT_RUNNING", { broker });
  }
  return { clusterId: clusterId ?? "", up };
}

export function startRun(database: Database, monitor: Monitor, moves: Move[], run: Run): Promise<void> {
  return turnsOf(monitor)(async () => {
    const { client } = monitor;
    const { clusterId, up } = await check(monitor, moves);
    await settle(database, monitor);
    const ledger = await openLedger(database, clusterId);
    const rate = run.throttleBytesPerSecond;
    const throttle = rate === null ? { apply: [], undo: [] } : await planThrottle(client, moves, up, rate);
    // What the cluster does not let us set, it would never let us put back.
    await alterConfigs(client, throttle.apply, { validateOnly: true });
    // What an earlier run could not put back is older than what is there now, and so the true original.
    const owed = new Set(ledger.undo.map(({ owner }) => JSON.stringify(owner)));
    const undo = [...ledger.undo, ...throttle.undo.filter(({ owner }) => !owed.has(JSON.stringify(owner)))];
    if (ledger.run || !(await ledger.save({ run, starting: true, undo })))
      throw refusal("REASSIGNMENT_RUNNING");
    try {
      await alterConfigs(client, throttle.apply);
      await reassign(client, moves);
    } finally {
      await ledger.save({ run, starting: false, undo });
    }
  });
}
