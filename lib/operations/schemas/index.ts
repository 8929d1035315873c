import { check, register, remove, setCompatibility, setDefaultCompatibility } from "./change";
import { find, get, list } from "./read";

export const schemas = {
  list,
  get,
  find,
  check,
  register,
  setCompatibility,
  setDefaultCompatibility,
  delete: remove,
};
