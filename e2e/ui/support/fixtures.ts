import { test as base, expect, type Page, type TestInfo } from "@playwright/test";
import { startApacheKafka } from "@/e2e/support/apache-kafka";
import { startMariaDb } from "@/e2e/support/mariadb";
import { type Osprey, type OspreyOptions, startOsprey } from "@/e2e/support/osprey";
import { Dashboard } from "./dashboard";
import { Traffic } from "./traffic";

const BLANK = "about:blank";

export interface WorkerOptions {
  /** The embedded broker with SQLite, or Apache Kafka with MariaDB. */
  backend: "embedded" | "apache";
}

interface Site {
  osprey: Osprey;
  cluster: string;
  bootstrapServers: string;
}

interface Fixtures {
  /** The pages of the shared Osprey, signed in. */
  app: Dashboard;
  /** kafkajs, on the cluster that `app` shows. */
  kafka: Traffic;
  /** For a test that changes Osprey itself: starts one of its own, which is not signed in yet. */
  launch: (options?: OspreyOptions) => Promise<Dashboard>;
  /** True for a test that provokes refusals or outages, which the browser logs as failed requests. */
  failingRequests: boolean;
}

/** Chromium may never finish closing a page that is just loading another, so each test ends on a blank one. */
async function leave(page: Page, info: TestInfo) {
  if (page.url() === BLANK) return;
  if (info.status !== info.expectedStatus) await page.screenshot({ path: info.outputPath("failed.png") });
  // A navigation of the page's own interrupts this one.
  await expect(() => page.goto(BLANK, { timeout: 5_000 })).toPass();
}

export const test = base.extend<Fixtures, WorkerOptions & { site: Site }>({
  backend: ["embedded", { option: true, scope: "worker" }],
  failingRequests: [false, { option: true }],

  site: [
    async ({ backend }, use) => {
      const [apache, mariaDb] =
        backend === "apache" ? await Promise.all([startApacheKafka(), startMariaDb()]) : [];
      try {
        const osprey = await startOsprey({
          args: apache ? ["--cluster", `apache=${apache.bootstrapServers}`] : [],
          env: mariaDb && { DATABASE_URL: await mariaDb.newDatabase() },
        });
        await use({
          osprey,
          cluster: apache ? "apache" : "local",
          bootstrapServers: (apache ?? osprey).bootstrapServers,
        });
        await osprey.stop();
      } finally {
        await Promise.all([apache?.stop(), mariaDb?.stop()]);
      }
    },
    { scope: "worker", timeout: 600_000 },
  ],

  // Every test fails on an error in the browser's console.
  page: async ({ page, failingRequests }, use, info) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      const excused = failingRequests && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !excused) errors.push(`${message.text()} ${message.location().url}`);
    });
    await use(page);
    await leave(page, info);
    expect(errors).toEqual([]);
  },

  app: async ({ page, site }, use) => {
    await use(await new Dashboard(page, site.osprey, site.cluster).signIn());
  },

  kafka: async ({ site }, use) => {
    await Traffic.during(site.bootstrapServers, use);
  },

  launch: async ({ page }, use, info) => {
    const started: Osprey[] = [];
    await use(async (options) => {
      const osprey = await startOsprey(options);
      started.push(osprey);
      return new Dashboard(page, osprey, "local");
    });
    await leave(page, info);
    await Promise.all(started.map((osprey) => osprey.stop()));
  },
});

export { expect };
