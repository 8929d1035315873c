import { addPartitions, create, remove } from "./change";
import * as settings from "./configs";
import { get, list } from "./read";
import { deleteRecords, empty } from "./records";

export const topics = { list, get, create, addPartitions, empty, deleteRecords, delete: remove, ...settings };
