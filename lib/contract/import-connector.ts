import { refusal } from "./errors";
import { propertiesIn } from "./import-client";

function jsonIn(text: string): Record<string, unknown> {
  try {
    // As strings, so that a long number keeps its digits.
    const file = JSON.parse(
      text.replace(/"(?:[^"\\]|\\.)*"?|(-?\d[\d.eE+-]*)/g, (all, number) => (number ? `"${all}"` : all)),
    );
    return file.config ? { name: file.name, ...file.config } : file;
  } catch (error) {
    throw refusal("NOT_JSON", { detail: (error as Error).message });
  }
}

/** Reads a connector's settings as people keep them: JSON, with or without `config` around them, or properties. */
export function importConnector(given: string): Record<string, string> {
  const text = given.trim();
  const entries = /^[{[]/.test(text) ? Object.entries(jsonIn(text)) : propertiesIn(text);
  const nested = entries.find(([, value]) => typeof value === "object" && value !== null);
  if (nested) throw refusal("NESTED_SETTING", { key: nested[0] });
  const config = Object.fromEntries(
    entries.flatMap(([name, value]) => ((value ?? null) === null ? [] : [[name, `${value}`]])),
  );
  if (!config["connector.class"]) throw refusal("CONNECTOR_CLASS_MISSING");
  return config;
}
