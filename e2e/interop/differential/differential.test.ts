import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { RawConnection } from "@/e2e/support/raw-connection";
import { ApiVersions, Produce } from "@/lib/wire/messages";
import { differences } from "./harness/compare";
import { play, rounds } from "./harness/scenario";
import { startApacheSide, startOspreySide } from "./harness/sides";
import { SCENARIOS } from "./scenarios";

describe.each(["open", "secured", "tuned"])("Osprey answers as Apache Kafka does, %s:", (setup) => {
  let kafka;
  let osprey;
  beforeAll(async () => {
    osprey = await startOspreySide(setup);
    kafka = await startApacheSide(setup);
  });
  afterAll(() => Promise.all([kafka?.stop(), osprey?.stop()]));

  for (const [index, scenario] of SCENARIOS.entries()) {
    if ((scenario.setup ?? "open") !== setup) continue;
    test(scenario.name, async () => {
      for (const [round, versions] of rounds(scenario).entries()) {
        const [theirs, ours] = await Promise.all(
          [kafka, osprey].map((side) => play(scenario, side, `s${index}r${round}`, versions)),
        );

        expect(theirs.failure).toBeUndefined();
        expect(differences(theirs.transcript, ours.transcript).join("\n")).toBe("");
        expect(ours.failure).toBeUndefined();
      }
    });
  }

  test("every version of every API that Osprey advertises is in a scenario", async () => {
    const connection = new RawConnection(osprey.port);
    const { apiKeys } = await connection.send(ApiVersions, {}, 0);
    connection.close();

    const swept = SCENARIOS.flatMap(rounds).flatMap((versions) =>
      [...versions].map(([api, version]) => `${api.key} v${version}`),
    );
    const advertised = apiKeys.flatMap(({ apiKey, minVersion, maxVersion }) => {
      // The oldest Produce versions are advertised only to be refused, which "framing" plays.
      const first = apiKey === Produce.key ? Produce.versions.min : minVersion;
      return Array.from({ length: maxVersion - first + 1 }, (_, step) => `${apiKey} v${first + step}`);
    });
    expect(new Set(swept)).toEqual(new Set(advertised));
  });
});
