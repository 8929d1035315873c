import { get } from "../browse/get";
import { lines, list, search } from "../browse/page";
import { tail } from "../browse/tail";
import { draft } from "../send/draft";
import { deadLetter } from "../transfer/dead-letters";
import { exportFile } from "../transfer/export";
import { replay, survey } from "../transfer/replay";

/** What the worker can do. Each takes a source, an input and a signal, and yields plain data. */
export const JOBS = { list, lines, search, tail, get, draft, deadLetter, exportFile, survey, replay };

export type Jobs = typeof JOBS;
