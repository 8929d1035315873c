import { StartError } from "@/broker/start-error";
import { openDatabase } from "@/lib/db/open";

/** Opens the database that DATABASE_URL names, or the one in the data folder. */
export async function connectDatabase(dataDir: string, onAvailability?: (available: boolean) => void) {
  const url = process.env.DATABASE_URL;
  try {
    return await openDatabase({ dataDir, url, onAvailability });
  } catch (error) {
    const { text, message, code } = error as NodeJS.ErrnoException & { text?: string };
    // The URL holds the password, so it is never printed.
    const [which, advice] = url ? ["", "DATABASE_URL"] : [` in ${dataDir}`, "--data-dir"];
    const reason = (text || message || String(code)).replace(/\s+/g, " ");
    throw new StartError(`Cannot open the database${which}: ${reason}. Check ${advice}.`);
  }
}
