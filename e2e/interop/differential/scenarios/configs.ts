import { TOPIC_CONFIGS } from "@/lib/wire/configs";
import { ConfigOperation, ConfigResourceType } from "@/lib/wire/enums";
import {
  AlterConfigs,
  DescribeConfigs,
  IncrementalAlterConfigs,
  ListConfigResources,
} from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { alter, batch, createTopic, named, pairs, produce, topicResource } from "./steps";

const { Set: SET, Delete: DELETE, Append: APPEND, Subtract: SUBTRACT } = ConfigOperation;
const broker = (resourceName) => ({ resourceType: ConfigResourceType.Broker, resourceName });

const TRIAL_VALUES = [
  ...["", " ", "0", "1", "-1", "-2", "-3", "+7", " 12 ", "0.5", "1.5", "1e3", "0x10", "1048575", "1048576"],
  ...["2147483647", "2147483648", "9223372036854775807", "9223372036854775808"],
  ...[
    "true",
    "FALSE",
    "yes",
    "compact",
    "Compact",
    "delete, compact",
    "compact,compact",
    "zstd",
    "LogAppendTime",
    "*",
    "0:1,2:3",
  ],
];

const describe = (session, resource, configurationKeys = null, fields = {}) =>
  session.send(DescribeConfigs, {
    resources: [{ ...resource, configurationKeys }],
    includeSynonyms: true,
    ...fields,
  });

export const configs = [
  scenario("describing settings", { sweep: [DescribeConfigs] }, async (session) => {
    const resource = topicResource(
      await createTopic(session, "set", 1, {
        "retention.ms": "86400000",
        "cleanup.policy": "compact, delete",
      }),
    );
    await describe(session, resource);
    await describe(session, resource, ["retention.ms", "no.such"], {
      includeSynonyms: false,
      includeDocumentation: true,
    });
    await describe(session, resource, []);
    for (const name of [session.name("missing"), "not valid"])
      await describe(session, topicResource(named(name)));
    await describe(session, broker("0"), [
      "num.partitions",
      "log.retention.ms",
      "log.retention.hours",
      "message.max.bytes",
      "log.cleaner.backoff.ms",
      "ssl.key.password",
      "auto.create.topics.enable",
    ]);
    for (const name of ["", "7", "seven"]) await describe(session, broker(name));
    await describe(session, { resourceType: 99, resourceName: "what" });
  }),

  scenario("changing single settings", { sweep: [IncrementalAlterConfigs] }, async (session) => {
    const topic = await createTopic(session, "changed", 1, { "segment.ms": "3600000" });
    const resource = topicResource(topic);
    const requests = [
      [[SET, "retention.ms", "86400000"]],
      [[APPEND, "cleanup.policy", "compact"]],
      [[APPEND, "cleanup.policy", "compact,delete"]],
      [[SUBTRACT, "cleanup.policy", "delete"]],
      [[SUBTRACT, "cleanup.policy", "compact"]],
      [
        [DELETE, "cleanup.policy"],
        [DELETE, "flush.ms"],
      ],
      [
        [SET, "retention.ms", "90000000"],
        [SET, "segment.ms", "wrong"],
      ],
      [
        [SET, "retention.ms", "90000000"],
        [DELETE, "retention.ms"],
      ],
      [[APPEND, "retention.ms", "1"]],
      [[SET, "retention.ms", null]],
      [[SET, "no.such", "1"]],
      [[DELETE, "no.such"]],
      [[9, "retention.ms", "1"]],
      [
        [SET, "min.compaction.lag.ms", "10"],
        [SET, "max.compaction.lag.ms", "5"],
      ],
      [],
    ];
    for (const changes of requests) {
      await alter(session, resource, changes);
      await describe(session, resource, ["retention.ms", "segment.ms", "cleanup.policy"]);
    }
    await alter(session, resource, [[SET, "max.message.bytes", "10"]], true);
    await produce(session, topic, batch(["fits"]));
    await alter(session, resource, [[SET, "max.message.bytes", "10"]]);
    await produce(session, topic, batch(["does not"]));

    await alter(session, topicResource(named(session.name("missing"))), [[SET, "retention.ms", "1"]]);
    await alter(session, { resourceType: 99, resourceName: "what" }, []);
    const twice = { ...resource, configs: [] };
    await session.send(IncrementalAlterConfigs, { resources: [twice, twice], validateOnly: false });
  }),

  scenario("replacing all settings", { sweep: [AlterConfigs] }, async (session) => {
    const resource = topicResource(await createTopic(session, "replaced", 1, { "segment.ms": "3600000" }));
    const replace = (target, settings, validateOnly = false) =>
      session.send(AlterConfigs, { resources: [{ ...target, configs: pairs(settings) }], validateOnly });
    const requests = [
      [{ "retention.ms": "5" }, true],
      [{ "retention.ms": "6" }],
      [{ "retention.ms": "soon" }],
      [{ "no.such": "1" }],
      [{ "retention.ms": null }],
      [{}],
    ];
    for (const [settings, validateOnly] of requests) {
      await replace(resource, settings, validateOnly);
      await describe(session, resource, ["retention.ms", "segment.ms"]);
    }
    await replace(topicResource(named(session.name("missing"))), {});
  }),

  scenario("which values each topic setting takes", {}, async (session) => {
    const resource = topicResource(await createTopic(session, "tried"));
    for (const name of Object.keys(TOPIC_CONFIGS)) {
      const outcomes = {};
      for (const value of TRIAL_VALUES) {
        const resources = [{ ...resource, configs: [{ name, configOperation: SET, value }] }];
        const { responses } = await session.connection.send(IncrementalAlterConfigs, {
          resources,
          validateOnly: true,
        });
        outcomes[JSON.stringify(value)] = responses[0].errorCode;
      }
      session.note(name, outcomes);
    }
  }),

  scenario("broker settings that change while it runs", {}, async (session) => {
    const topic = await createTopic(session, "inheriting");
    const look = async () => {
      for (const name of ["", "0"]) await describe(session, broker(name), ["message.max.bytes"]);
      await describe(session, topicResource(topic), ["max.message.bytes"]);
      await produce(session, topic, batch(["x".repeat(150_000)]));
    };
    for (const [name, change] of [
      ["", [SET, "message.max.bytes", "100000"]],
      ["0", [SET, "message.max.bytes", "200000"]],
      ["0", [DELETE, "message.max.bytes"]],
      ["", [DELETE, "message.max.bytes"]],
    ]) {
      await alter(session, broker(name), [change]);
      await look();
    }
    for (const change of [
      ["message.max.bytes", "big"],
      ["message.max.bytes", "-1"],
      ["node.id", "3"],
      ["auto.create.topics.enable", "false"],
    ]) {
      await alter(session, broker("0"), [[SET, ...change]]);
    }
    for (const name of ["7", "seven"])
      await alter(session, broker(name), [[SET, "message.max.bytes", "100000"]]);
  }),

  scenario("listing what has settings", { sweep: [ListConfigResources] }, async (session) => {
    await createTopic(session, "listed");
    const { Topic, Broker, ClientMetrics } = ConfigResourceType;
    const view = (answer) => ({
      ...answer,
      configResources: answer.configResources.filter(
        ({ resourceType, resourceName }) => resourceType !== Topic || session.owns(resourceName),
      ),
    });
    for (const resourceTypes of [[Topic], [Broker, ClientMetrics], [99]])
      await session.send(ListConfigResources, { resourceTypes }, { view });
  }),
];
