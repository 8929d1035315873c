export class DatabaseUnavailableError extends Error {
  override name = "DatabaseUnavailableError";
}

const UNIQUE_VIOLATION = "P2002";

/** Awaits an insert; false when the row is there already, as when another instance came first. */
export function unlessExists(insert: Promise<unknown>): Promise<boolean> {
  return insert.then(
    () => true,
    (error) => (error.code === UNIQUE_VIOLATION ? false : Promise.reject(error)),
  );
}
