import { remove } from "./delete";
import { get } from "./get";
import { list } from "./list";

export const groups = { list, get, delete: remove };
