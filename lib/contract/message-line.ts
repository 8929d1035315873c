/** A message as Kafka's console consumer prints it. */
export const messageLine = (key: string | null, value: string | null, keySeparator?: string) =>
  (keySeparator === undefined ? "" : (key ?? "") + keySeparator) + (value ?? "null");
