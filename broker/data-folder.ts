import { dirname, join } from "node:path";
import { randomId } from "./controller/topics";
import { File, type Storage } from "./log/storage";
import { StartError } from "./start-error";

const FORMAT_VERSION = 1;
const FORMAT_FILE = "format.json";
/** There while the cluster is stopped and everything is on disk. */
const CLEAN_FILE = "stopped-cleanly";

interface Format {
  version: number;
  clusterId: string;
}

export interface DataFolder {
  clusterId: string;
  /** Whether the last run ended without a flush. */
  crashed: boolean;
  metadataFolder: string;
  brokerFolder(nodeId: number): string;
  makeBrokerFolders(nodeIds: number[]): Promise<void>;
  markClean(): void;
}

/** Formats an empty folder, and refuses one that this release cannot read whole. */
export async function openDataFolder(storage: Storage, root: string): Promise<DataFolder> {
  const { disk } = storage;
  const formatPath = join(root, FORMAT_FILE);
  const cleanPath = join(root, CLEAN_FILE);
  const brokerFolder = (nodeId: number) => join(root, `broker-${nodeId}`);
  const isNew = !disk.exists(formatPath);
  const format = isNew ? { version: FORMAT_VERSION, clusterId: randomId() } : readFormat(storage, formatPath);
  if (isNew) {
    const file = new File(storage, `${formatPath}.tmp`);
    file.truncate(0);
    file.write(Buffer.from(`${JSON.stringify(format)}\n`), 0);
    await Promise.all([file.sync(), storage.syncFolder(dirname(root))]);
    file.close();
    file.rename(formatPath);
  }

  const wasClean = disk.exists(cleanPath);
  if (wasClean) await disk.remove(cleanPath);
  // A new folder is synced with the brokers' folders, which are made next.
  if (!isNew) await storage.syncFolder(root);
  return {
    clusterId: format.clusterId,
    crashed: !isNew && !wasClean,
    metadataFolder: join(root, "metadata"),
    brokerFolder,
    makeBrokerFolders(nodeIds) {
      for (const nodeId of nodeIds) disk.makeFolder(brokerFolder(nodeId));
      return storage.syncFolder(root);
    },
    markClean() {
      try {
        storage.withFile(cleanPath, (file) => file.open());
      } catch {
        // On a full disk the next start only does more checking.
      }
    },
  };
}

function readFormat(storage: Storage, path: string): Format {
  let format: Format;
  try {
    format = JSON.parse(storage.withFile(path, (file) => file.readAll()).toString());
  } catch (error) {
    throw new StartError(`${path} cannot be read (${(error as Error).message}). Restore it from a backup.`);
  }
  if (format.version !== FORMAT_VERSION) {
    throw new StartError(`The data in ${dirname(path)} has format ${format.version}. Use a newer Osprey.`);
  }
  return format;
}
