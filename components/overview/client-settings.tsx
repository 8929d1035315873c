import { useTranslations } from "next-intl";
import { useState } from "react";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Segmented } from "@/components/ui/segmented";

const SNIPPETS = {
  Java: (servers: string) => `bootstrap.servers=${servers}`,
  "Spring Boot": (servers: string) => `spring.kafka.bootstrap-servers=${servers}`,
  "Node.js": (servers: string) =>
    `import { Kafka } from "kafkajs";\n\nconst kafka = new Kafka({ brokers: ${JSON.stringify(servers.split(","))} });`,
  Python: (servers: string) =>
    `from confluent_kafka import Producer\n\nproducer = Producer({"bootstrap.servers": ${JSON.stringify(servers)}})`,
  kcat: (servers: string) =>
    `echo hello | kcat -P -b ${servers} -t greetings\nkcat -C -b ${servers} -t greetings -e`,
};

type Client = keyof typeof SNIPPETS;

const CLIENTS = (Object.keys(SNIPPETS) as Client[]).map((value) => ({ value, label: value }));

export function ClientSettings({ bootstrapServers }: { bootstrapServers: string }) {
  const t = useTranslations("overview");
  const [client, setClient] = useState<Client>("Java");
  return (
    <Card title={t("connect")}>
      <div className="space-y-3 px-4 pb-4">
        <p className="text-muted">{t("connectHint")}</p>
        <Segmented label={t("client")} value={client} options={CLIENTS} onChange={setClient} />
        <CodeBlock code={SNIPPETS[client](bootstrapServers)} />
      </div>
    </Card>
  );
}
