import { dirname, join } from "node:path";
import { randomId } from "./controller/topics";
import { File, type Storage } from "./log/storage";
import { StartError } from "./start-error";

const FORMAT_VERSION = 1;
const FORMAT_FILE = "format.json";
/** There while the broker is stopped and everything is on disk. */
const CLEAN_FILE = "stopped-cleanly";

interface Format {
  version: number;
  clusterId: string;
  nodeIds: number[];
}

export interface DataFolder {
  clusterId: string;
  /** Whether the last run ended without a flush. */
  crashed: boolean;
  metadataFolder: string;
  brokerFolder: string;
  markClean(): void;
}

/** Formats an empty folder, and refuses one that this broker cannot read whole. */
export async function openDataFolder(storage: Storage, root: string, nodeId: number): Promise<DataFolder> {
  const { disk } = storage;
  const formatPath = join(root, FORMAT_FILE);
  const cleanPath = join(root, CLEAN_FILE);
  const brokerFolder = join(root, `broker-${nodeId}`);
  const isNew = !disk.exists(formatPath);
  const format = isNew
    ? { version: FORMAT_VERSION, clusterId: randomId(), nodeIds: [nodeId] }
    : readFormat(storage, formatPath, nodeId);
  disk.makeFolder(brokerFolder);
  if (isNew) {
    const file = new File(storage, `${formatPath}.tmp`);
    file.truncate(0);
    file.write(Buffer.from(`${JSON.stringify(format)}\n`), 0);
    await file.sync();
    file.close();
    file.rename(formatPath);
  }

  const wasClean = disk.exists(cleanPath);
  if (wasClean) await disk.remove(cleanPath);
  await Promise.all([storage.syncFolder(root), isNew && storage.syncFolder(dirname(root))]);
  return {
    clusterId: format.clusterId,
    crashed: !isNew && !wasClean,
    metadataFolder: join(root, "metadata"),
    brokerFolder,
    markClean() {
      try {
        storage.withFile(cleanPath, (file) => file.open());
      } catch {
        // On a full disk the next start only does more checking.
      }
    },
  };
}

function readFormat(storage: Storage, path: string, nodeId: number): Format {
  let format: Format;
  try {
    format = JSON.parse(storage.withFile(path, (file) => file.readAll()).toString());
  } catch (error) {
    throw new StartError(`${path} cannot be read (${(error as Error).message}). Restore it from a backup.`);
  }
  if (format.version !== FORMAT_VERSION) {
    throw new StartError(`The data in ${dirname(path)} has format ${format.version}. Use a newer Osprey.`);
  }
  if (!format.nodeIds.includes(nodeId)) {
    throw new StartError(
      `The data in ${dirname(path)} belongs to node.id=${format.nodeIds[0]}. Start with that setting.`,
    );
  }
  return format;
}
