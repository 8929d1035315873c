import { AclOperation, AclResourceType } from "@/lib/wire/enums";
import { AlterClientQuotas, DescribeClientQuotas, Fetch, Produce } from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { acl, grant, revokeAll } from "./acls";
import { loginAs } from "./login";
import { batch, createTopic, fetchRequest, position, produceRequest } from "./steps";

const entityOf = (names) =>
  Object.entries(names).map(([entityType, entityName]) => ({ entityType, entityName }));

/** A null value removes the quota. */
const entry = (names, values) => ({
  entity: entityOf(names),
  ops: Object.entries(values).map(([key, value]) => ({ key, value: value ?? 0, remove: value === null })),
});

const setQuotas = (session, entries, validateOnly = false) =>
  session.send(AlterClientQuotas, { entries, validateOnly });

const throttled = (answer) => ({ ...answer, throttleTimeMs: answer.throttleTimeMs > 0 });

export const quotas = [
  scenario("managing quotas", { sweep: [AlterClientQuotas, DescribeClientQuotas] }, async (session) => {
    const [user, client] = [session.name("user"), session.name("a/b %")];
    const view = (answer) => ({
      ...answer,
      entries: answer.entries?.filter(({ entity }) => entity[0].entityName !== "barrier") ?? null,
    });
    const describe = (components, strict = false) =>
      session.send(
        DescribeClientQuotas,
        {
          components: components.map(([entityType, matchType, match]) => ({ entityType, matchType, match })),
          strict,
        },
        { view },
      );
    const entities = [
      { user },
      { "client-id": client },
      { user, "client-id": client },
      { user: null },
      { user, "client-id": null },
    ];
    await setQuotas(session, [entry({ user: session.name("never") }, { producer_byte_rate: 1 })], true);
    await setQuotas(
      session,
      entities.map((names, index) =>
        entry(names, { producer_byte_rate: 1e9 + index, consumer_byte_rate: 2e9 }),
      ),
    );
    for (const strict of [false, true]) {
      for (const components of [
        [],
        [["user", 0, user]],
        [["user", 1]],
        [["user", 2]],
        [
          ["user", 0, user],
          ["client-id", 2],
        ],
      ])
        await describe(components, strict);
    }
    for (const components of [
      [["planet", 2]],
      [
        ["user", 2],
        ["user", 2],
      ],
      [["user", 0]],
      [["user", 1, user]],
      [["user", 9]],
      [
        ["user", 2],
        ["ip", 2],
      ],
    ])
      await describe(components);

    const valid = { producer_byte_rate: 5 };
    const wrongs = [
      ...[{}, { planet: "mars" }, { user: "" }, { user, ip: "127.0.0.1" }].map((names) =>
        entry(names, valid),
      ),
      ...[
        { speed: 1 },
        { producer_byte_rate: 0 },
        { producer_byte_rate: -1 },
        { producer_byte_rate: 1.5 },
        { producer_byte_rate: 1e30 },
        { connection_creation_rate: 1 },
      ].map((values) => entry({ user }, values)),
      { entity: entityOf({ user }), ops: [...entry({}, valid).ops, ...entry({}, valid).ops] },
    ];
    for (const wrong of wrongs) await setQuotas(session, [wrong]);
    for (const key of ["consumer_byte_rate", "producer_byte_rate"]) {
      await setQuotas(
        session,
        entities.map((names) => entry(names, { [key]: null })),
      );
      await describe([]);
    }
  }),

  scenario("throttling", { setup: "secured" }, async (session) => {
    const topic = await createTopic(session, "topic");
    const produce = (client, bytes) =>
      client.send(Produce, produceRequest(topic, batch(["x".repeat(bytes)])), { view: throttled });
    const [writer, reader] = [session.name("writer"), session.name("reader")];
    await setQuotas(session, [
      entry({ "client-id": writer }, { producer_byte_rate: 10_000 }),
      entry({ "client-id": reader }, { consumer_byte_rate: 10_000 }),
      entry({ user: "bob" }, { producer_byte_rate: 10_000 }),
    ]);
    for (const bytes of [100, 900_000]) await produce(session.another(writer), bytes);
    await produce(session.another(reader), 900_000);
    for (const client of [reader, writer])
      await session.another(client).send(Fetch, fetchRequest(topic, [position(1)]), {
        view: (answer) => throttled(answer).throttleTimeMs,
      });
    await grant(session, [
      acl(AclResourceType.Topic, topic.name, AclOperation.Write, { principal: "User:*" }),
    ]);
    for (const user of ["alice", "bob"]) await produce(await loginAs(session, user), 900_000);
    await setQuotas(session, [entry({ user: "bob" }, { producer_byte_rate: null })]);
    await produce(await loginAs(session, "bob"), 900_000);
    await revokeAll(session);
  }),
];
