import { copyFile, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const REFUSED = [
  ["lib/wire", "@/lib/kafka/client"],
  ["lib/wire/codec", "../../kafka/client"],
  ["broker/log", "@/lib/kafka/client"],
  ["broker/log", "../../lib/db/open"],
  ["broker", "next/server"],
  ["lib/kafka", "@/broker/engine"],
  ["lib/kafka", "../monitor/monitor"],
  ["lib/monitor", "@/lib/operations/router"],
  ["lib/monitor", "@/lib/history/history"],
  ["lib/history", "@prisma/client"],
  ["lib/history", "@/lib/db/generated/sqlite/client"],
  ["lib/alerts", "@/lib/operations/context"],
  ["lib/operations", "@/broker/engine"],
  ["lib/operations", "@/lib/runtime/log"],
  ["lib/runtime", "@/broker/log/segment"],
  ["lib/contract", "@/lib/db/open"],
  ["app", "@/lib/operations/router"],
  ["components/ui", "../../lib/db/open"],
];

const ALLOWED = [
  ["lib/wire/codec", "../errors"],
  ["broker/log", "@/lib/wire/records"],
  ["lib/kafka", "@/lib/wire/messages"],
  ["lib/monitor", "@/lib/kafka/client"],
  ["lib/db", "@prisma/adapter-mariadb"],
  ["lib/operations", "@/lib/contract"],
  ["lib/runtime", "@/broker/engine"],
  ["app", "@/components/ui/button"],
  ["components/ui", "@/lib/contract/client"],
];

test("the linter refuses imports that point the wrong way, and only those", async () => {
  const root = await mkdtemp(join(tmpdir(), "osprey-lint-"));
  onTestFinished(() => rm(root, { recursive: true }));
  await Promise.all(["biome.json", ".gitignore"].map((name) => copyFile(name, join(root, name))));
  const cases = [...REFUSED, ...ALLOWED];
  for (const [index, [folder, source]] of cases.entries()) {
    const file = join(root, folder, `case-${index}.ts`);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, `import { thing } from "${source}";\nthing();\n`);
  }

  const args = ["lint", "--reporter=github", "--max-diagnostics=none"];
  const { stdout } = await execa("biome", args, {
    cwd: root,
    localDir: ".",
    preferLocal: true,
    reject: false,
  });

  const refused = cases.filter((_, index) =>
    new RegExp(`noRestrictedImports.*case-${index}\\.ts`).test(stdout),
  );
  expect(refused).toEqual(REFUSED);
});
