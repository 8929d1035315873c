import { propertiesIn, unreadable } from "./import-client";

function jsonIn(text: string): Record<string, unknown> {
  try {
    // As strings, so that a long number keeps its digits.
    const file = JSON.parse(
      text.replace(/"(?:[^"\\]|\\.)*"?|(-?\d[\d.eE+-]*)/g, (all, number) => (number ? `"${all}"` : all)),
    );
    return file.config ? { name: file.name, ...file.config } : file;
  } catch (error) {
    throw unreadable(`It starts like JSON, but is none: ${(error as Error).message}`);
  }
}

/** Reads a connector's settings as people keep them: JSON, with or without `config` around them, or properties. */
export function importConnector(given: string): Record<string, string> {
  const text = given.trim();
  const entries = /^[{[]/.test(text) ? Object.entries(jsonIn(text)) : propertiesIn(text);
  const nested = entries.find(([, value]) => typeof value === "object" && value !== null);
  if (nested) throw unreadable(`${nested[0]} must be a string: Connect has no lists and no nested settings.`);
  const config = Object.fromEntries(
    entries.flatMap(([name, value]) => ((value ?? null) === null ? [] : [[name, `${value}`]])),
  );
  if (!config["connector.class"]) throw unreadable("There is no connector.class in it.");
  return config;
}
