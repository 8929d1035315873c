import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { cached } from "./cache";

/** Short-lived programs never repay the optimising compiler or a parallel collector. */
export const QUICK_JVM_FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512M"];

/** The folder that holds the jars of `group:artifact:version` coordinates and of all that they need. */
export function mavenJars(name: string, coordinates: string[]) {
  return cached(name, coordinates, async (folder) => {
    const dependencies = coordinates.map((coordinate) => {
      const [group, artifact, version] = coordinate.split(":");
      return `<dependency>
        <groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>
      </dependency>`;
    });
    const pom = `<project>
      <modelVersion>4.0.0</modelVersion>
      <groupId>osprey</groupId><artifactId>${name}</artifactId><version>1</version>
      <dependencies>${dependencies.join("")}</dependencies>
    </project>`;
    await writeFile(join(folder, "pom.xml"), pom);
    await execa("mvn", ["-B", "-q", "dependency:copy-dependencies", "-DoutputDirectory=."], { cwd: folder });
  });
}
