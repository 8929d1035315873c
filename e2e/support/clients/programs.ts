import { readdir, readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { cached } from "../cache";
import { mavenJars, QUICK_JVM_FLAGS } from "../java";
import { kafkaJars, QUIET_LOGGING } from "../kafka-tools";
import { pythonWithClients } from "../python";

export type Command = [program: string, args: string[]];

const SPRING_BOOT = "org.springframework.boot:spring-boot-starter-kafka:4.2.1";

/** Builds the sources in one of this folder's subfolders, unless that was done since they last changed. */
async function built(
  name: string,
  inputs: unknown,
  build: (sources: string[], output: string) => Promise<unknown>,
) {
  const folder = join(import.meta.dirname, name);
  const sources = (await readdir(folder)).map((file) => join(folder, file));
  const texts = await Promise.all(sources.map((source) => readFile(source, "utf8")));
  return cached(`${name}-clients`, [inputs, texts], (output) => build(sources, output));
}

async function compiledJava(name: string, jarFolder: string, args: string[]): Promise<Command> {
  const jars = join(jarFolder, "*");
  const classes = await built(name, jars, (sources, output) =>
    execa("javac", ["-parameters", "-proc:none", "-cp", jars, "-d", output, ...sources]),
  );
  return ["java", [...QUICK_JVM_FLAGS, "-cp", [classes, jars].join(delimiter), ...args]];
}

export async function javaProgram(mainClass: string, ...args: string[]) {
  return compiledJava("java", await kafkaJars(), [QUIET_LOGGING, mainClass, ...args]);
}

export async function springProgram(...args: string[]) {
  return compiledJava("spring", await mavenJars("spring-boot", [SPRING_BOOT]), [
    "orders.OrdersApplication",
    ...args,
  ]);
}

export async function goProgram(...args: string[]): Promise<Command> {
  const folder = await built("go", null, (_, output) =>
    execa("go", ["build", "-o", join(output, "client"), "."], { cwd: join(import.meta.dirname, "go") }),
  );
  return [join(folder, "client"), args];
}

export async function pythonProgram(file: string, ...args: string[]): Promise<Command> {
  return [await pythonWithClients(), [join(import.meta.dirname, "python", file), ...args]];
}
