import { parseProperties } from "@/lib/contract/properties";
import { readTextFile } from "./text-file";

export const readPropertiesFile = (path: string) => parseProperties(readTextFile(path));
