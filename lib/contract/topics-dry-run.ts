import * as z from "zod";

export const dryRun = z.boolean().default(false).describe("Only check it, and show what it would do");
