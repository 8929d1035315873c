"use client";

import { ConfigEditor } from "@/components/configs/config-editor";
import { CONFIG_POLL_MS } from "@/components/configs/config-filter";
import { TOPIC_SECTIONS } from "@/components/configs/sections";
import type { ConfigSubject } from "@/components/configs/subject";
import { useObstacle } from "@/components/connections/use-obstacle";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { topicConfigsRead } from "./reads";

export function TopicConfigs({ topic }: { topic: string }) {
  const cluster = useClusterName();
  const query = useLive(topicConfigsRead(cluster, topic), CONFIG_POLL_MS);
  const subject: ConfigSubject = {
    name: topic,
    own: "topic",
    obstacle: useObstacle("alterTopicConfigs", { topic }),
    sectioning: TOPIC_SECTIONS,
    preview: (api, edit) => api.topics.previewConfigs({ cluster, topic, ...edit }),
    save: (api, edit) => api.topics.updateConfigs({ cluster, topic, ...edit }),
  };
  return <Loaded query={query}>{({ items }) => <ConfigEditor subject={subject} entries={items} />}</Loaded>;
}
