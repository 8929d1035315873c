import { addPartitions, create, empty, remove } from "./change";
import { configs, previewConfigs, updateConfigs } from "./configs";
import { get, list } from "./read";

export const topics = {
  list,
  get,
  create,
  addPartitions,
  empty,
  delete: remove,
  configs,
  previewConfigs,
  updateConfigs,
};
