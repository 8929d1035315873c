import { get } from "../browse/get";
import { list, search } from "../browse/page";
import { tail } from "../browse/tail";

/** What the worker can do. Each takes a source, an input and a signal, and yields plain data. */
export const JOBS = { list, search, tail, get };

export type Jobs = typeof JOBS;
