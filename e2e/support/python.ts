import { join } from "node:path";
import { execa } from "execa";
import { cached } from "./cache";

const REQUIREMENTS = ["confluent-kafka[avro,json,protobuf]==2.16.2", "kafka-python[lz4,snappy,zstd]==3.0.13"];

/** The interpreter of a virtual environment that has the Python Kafka clients. */
export async function pythonWithClients() {
  const interpreter = (folder: string) => join(folder, "bin", "python");
  const environment = await cached("python", REQUIREMENTS, async (folder) => {
    await execa("python3", ["-m", "venv", folder]);
    await execa(interpreter(folder), ["-m", "pip", "install", "--quiet", ...REQUIREMENTS]);
  });
  return interpreter(environment);
}
