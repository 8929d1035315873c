import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startBackground } from "@/e2e/support/background";
import { startBrokerUnderTest } from "@/e2e/support/broker-under-test";
import { CLIENTS } from "@/e2e/support/clients";
import { accessEnvironment, sampleLines } from "@/e2e/support/clients/job";
import { createTopics } from "@/e2e/support/clients/kafkajs";
import { javaProgram, pythonProgram } from "@/e2e/support/clients/programs";

let broker;
beforeAll(async () => {
  broker = await startBrokerUnderTest({
    settings: {
      "group.consumer.min.heartbeat.interval.ms": "200",
      "group.consumer.heartbeat.interval.ms": "200",
    },
  });
});
afterAll(() => broker?.stop());

const PATIENTLY = { timeout: 120_000 };
const java = (pattern) => javaProgram("Member", pattern);
const confluent = (pattern) => pythonProgram("member.py", pattern);
const classic = (strategy) => ({ "partition.assignment.strategy": strategy, "heartbeat.interval.ms": "200" });
const javaAssignor = (name) => classic(`org.apache.kafka.clients.consumer.${name}Assignor`);
const serverSide = (assignor) => ({ "group.protocol": "consumer", "group.remote.assignor": assignor });

async function join(program, group, settings) {
  const common = { "group.id": group, "auto.offset.reset": "earliest", "metadata.max.age.ms": "500" };
  const refresh = program === confluent && { "topic.metadata.refresh.interval.ms": "500" };
  const environment = accessEnvironment(broker, { ...common, ...refresh, ...settings });
  const running = startBackground(...(await program(`${group}[.].*`)), environment);
  onTestFinished(() => running.kill());

  const events = (kind) => running.output().match(new RegExp(`(?<=^${kind} ).*`, "gm")) ?? [];
  const times = (kind, partition) => events(kind).filter((name) => name === partition).length;
  return {
    events,
    owned: () =>
      [...new Set(events("assigned"))].filter((name) => times("assigned", name) > times("revoked", name)),
    async leave() {
      running.stdin.write("\n");
      expect(await running.exited, running.output()).toBe(0);
    },
  };
}

test.each([
  { group: "java-eager", program: java, settings: javaAssignor("RoundRobin"), revokedOnJoin: 4 },
  { group: "java-cooperative", program: java, settings: javaAssignor("CooperativeSticky"), revokedOnJoin: 2 },
  { group: "java-uniform", program: java, settings: serverSide("uniform"), revokedOnJoin: 2 },
  {
    group: "confluent-cooperative",
    program: confluent,
    settings: classic("cooperative-sticky"),
    revokedOnJoin: 2,
  },
  { group: "confluent-uniform", program: confluent, settings: serverSide("uniform"), revokedOnJoin: 2 },
])(
  "$group: members share the topics that match a pattern as members and topics come and go",
  async (scenario) => {
    const { group, program, settings, revokedOnJoin } = scenario;
    await createTopics(broker, 4, `${group}.a`, `other.${group}.a`);

    const first = await join(program, group, settings);
    await expect.poll(first.owned, PATIENTLY).toHaveLength(4);

    const second = await join(program, group, settings);
    const shares = () => [first.owned().length, second.owned().length];
    await expect.poll(shares, PATIENTLY).toEqual([2, 2]);
    expect(new Set(first.events("revoked")).size).toBe(revokedOnJoin);

    const read = () => [...first.events("read"), ...second.events("read")];
    await CLIENTS.kcat.produce(broker, { topic: `${group}.a`, lines: sampleLines("shared", 40) });
    await expect.poll(read, PATIENTLY).toHaveLength(40);

    // The one that stays has never lost a partition: when librdkafka gets one back, it can deliver records
    // that it fetched while the partition was another's.
    await first.leave();
    await expect.poll(second.owned, PATIENTLY).toHaveLength(4);
    await createTopics(broker, 2, `${group}.b`);
    await expect.poll(second.owned, PATIENTLY).toHaveLength(6);
    await CLIENTS.kcat.produce(broker, { topic: `${group}.a`, lines: sampleLines("alone", 40) });
    await expect.poll(() => new Set(read()).size, PATIENTLY).toBe(80);
    await second.leave();
    expect(read()).toHaveLength(80);
  },
);

test.each([
  { group: "static-classic", settings: javaAssignor("Range") },
  { group: "static-range", settings: serverSide("range") },
])(
  "$group: a static member comes back to its partitions and disturbs nobody",
  async ({ group, settings }) => {
    await createTopics(broker, 4, `${group}.a`);
    const instance = (id) => join(java, group, { ...settings, "group.instance.id": id });
    const [steady, restarting] = await Promise.all([instance("steady"), instance("restarting")]);
    await expect.poll(() => [steady.owned().length, restarting.owned().length], PATIENTLY).toEqual([2, 2]);
    const before = { owned: restarting.owned().sort(), revoked: steady.events("revoked") };

    await restarting.leave();
    const restarted = await instance("restarting");

    await expect.poll(() => restarted.owned().sort(), PATIENTLY).toEqual(before.owned);
    expect(steady.events("revoked")).toEqual(before.revoked);
  },
);

test.each([
  { group: "rolling-eager", settings: javaAssignor("Range") },
  { group: "rolling-cooperative", settings: javaAssignor("CooperativeSticky") },
])(
  "$group: a live group moves to the KIP-848 protocol and back, and reads each record once",
  async ({ group, settings }) => {
    await createTopics(broker, 4, `${group}.a`);
    const members = [];
    const read = () => members.flatMap((member) => member.events("read"));
    let sent = 0;
    async function expectShares(running, shares) {
      await expect.poll(() => running.map((member) => member.owned().length), PATIENTLY).toEqual(shares);
      await CLIENTS.kcat.produce(broker, { topic: `${group}.a`, lines: sampleLines(`from-${sent}`, 40) });
      sent += 40;
      await expect.poll(() => new Set(read()).size, PATIENTLY).toBe(sent);
    }

    for (const next of [settings, serverSide("uniform"), settings]) {
      const previous = members.at(-1);
      const member = await join(java, group, next);
      members.push(member);
      if (previous) await expectShares([previous, member], [2, 2]);
      await previous?.leave();
      await expectShares([member], [4]);
    }
    expect(read()).toHaveLength(sent);
    expect(await broker.tool("consumer-groups", "--list --type classic")).toContain(group);
  },
);
