import * as z from "zod";

/** A 64-bit integer, as a decimal string so that JSON keeps it exact. */
export const int64 = z.string().regex(/^-?\d+$/);

/** Milliseconds since 1970. */
export const timestamp = z.number();

/** A whole number in a GET input or a path, where it arrives as text. */
export const queryInteger = z.coerce.number<number>().int();

/** A boolean in a GET input, where it arrives as text. */
export const queryBoolean = z.union([z.boolean(), z.stringbool()]);

/** The input of every operation under `/clusters/{cluster}`; add to it with `.extend()`. */
export const inCluster = z.object({ cluster: z.string() });

export const noInput = z.object({});

export const done = z.object({ ok: z.literal(true) });
export const DONE = { ok: true } as const;
