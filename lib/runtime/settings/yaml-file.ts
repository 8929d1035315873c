import { dirname, resolve } from "node:path";
import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import { checkSettings, type DeclaredTopic } from "@/broker/options";
import { StartError } from "@/broker/start-error";
import { configProblem, isTopicConfigKey, TOPIC_CONFIGS } from "@/lib/wire/configs";
import {
  type Definition,
  type Entries,
  type Entry,
  SETTING_NAMES,
  SETTINGS,
  type SettingName,
} from "./catalogue";
import { readEntry } from "./entry";
import { readTextFile } from "./text-file";
import { wholeNumber } from "./values";

/** `data-dir`, `data_dir` and `dataDir` are one key. */
const plain = (key: string) => key.toLowerCase().replace(/[-_]/g, "");

const KEYS = new Map<string, SettingName | "topics">([
  ...SETTING_NAMES.filter((name) => name !== "config").map((name) => [plain(name), name] as const),
  ["clusters", "cluster"],
  ["allowedhosts", "allowed-host"],
  ["topics", "topics"],
]);

const isEmpty = (node: Node | null) =>
  node === null || (isScalar(node) && node.value === "" && node.type === "PLAIN");

/** The broker checks its settings too, but cannot tell where they came from. */
function checkBrokerSetting(entry: Entry) {
  const setting = Object.fromEntries([readEntry(SETTINGS.set.read, entry)]);
  try {
    checkSettings(setting);
  } catch (error) {
    throw new StartError(`${entry.source}: ${(error as Error).message}`);
  }
}

class YamlFile {
  readonly #lines = new LineCounter();
  readonly #document;

  constructor(private readonly path: string) {
    // Every value stays text, so that it is read as its flag is and 64-bit numbers stay exact.
    const options = { schema: "failsafe", lineCounter: this.#lines, prettyErrors: false };
    this.#document = parseDocument(readTextFile(path), options);
    const [error] = this.#document.errors;
    if (error) throw new StartError(`${this.#place(error.pos[0])}: ${error.message}.`);
  }

  read() {
    const entries: Entries = {};
    const topics: DeclaredTopic[] = [];
    for (const [key, value, keyNode] of this.#pairs(this.#document.contents, "the file")) {
      const name = KEYS.get(plain(key));
      if (!name) throw this.#refuse(keyNode, `there is no setting "${key}". \`osprey --help\` lists them`);
      if (isEmpty(value)) continue;
      if (name === "topics") topics.push(...this.#topics(value));
      else if (entries[name]) throw this.#refuse(keyNode, `${name} is set twice`);
      else entries[name] = this.#entries(key, SETTINGS[name], value);
    }
    entries.set?.forEach(checkBrokerSetting);
    return { entries, topics };
  }

  #entries(key: string, { many, path }: Definition, node: Node | null) {
    const entry = (value: string, at: Node | null) => ({ value, source: `${this.#placeOf(at)}: ${key}` });
    const placed = (value: string) => (path ? resolve(dirname(this.path), value) : value);
    if (many && isMap(node)) {
      return this.#pairs(node, key).map(([name, value, at]) =>
        entry(`${name}=${placed(this.#list(value, name))}`, at),
      );
    }
    return (many ? this.#items(node) : [node]).map((item) => {
      // In NAME=FILE, only the file is a path.
      const value = this.#text(item, key);
      const nameLength = many && path ? value.indexOf("=") + 1 : 0;
      return entry(value.slice(0, nameLength) + placed(value.slice(nameLength)), item);
    });
  }

  #topics(node: Node | null): DeclaredTopic[] {
    return this.#items(node).map((item) => {
      if (isScalar(item)) return { name: this.#text(item, "a topic") };
      const topic: Partial<DeclaredTopic> = {};
      for (const [key, value, at] of this.#pairs(item, "a topic")) {
        if (key === "name") topic.name = this.#text(value, key);
        else if (key === "partitions") {
          const entry = { value: this.#text(value, key), source: `${this.#placeOf(at)}: ${key}` };
          topic.partitions = readEntry(wholeNumber(1, 2 ** 31 - 1), entry);
        } else if (key === "configs") {
          topic.configs = Object.fromEntries(
            this.#pairs(value, key).map((pair) => this.#topicConfig(...pair)),
          );
        } else throw this.#refuse(at, `a topic has a name, partitions and configs, but no "${key}"`);
      }
      if (!topic.name) throw this.#refuse(item, "a topic needs a name");
      return { ...topic, name: topic.name };
    });
  }

  #topicConfig(name: string, node: Node | null, at: Node) {
    if (!isTopicConfigKey(name)) throw this.#refuse(at, `a topic has no setting "${name}"`);
    const value = this.#list(node, name);
    const problem = configProblem(TOPIC_CONFIGS[name], value);
    if (problem) throw this.#refuse(at, `${name} cannot be "${value}": ${problem}`);
    return [name, value];
  }

  #pairs(node: Node | null, what: string): [string, Node | null, Node][] {
    if (isEmpty(node)) return [];
    if (!isMap<Node, Node | null>(node)) throw this.#refuse(node, `${what} must be "key: value" lines`);
    return node.items.map(({ key, value }) => [this.#text(key, "a key"), this.#follow(value), key]);
  }

  #items(node: Node | null) {
    return isSeq<Node>(node) ? node.items.map((item) => this.#follow(item)) : [node];
  }

  /** Kafka writes a list with commas. */
  #list(node: Node | null, what: string) {
    return this.#items(node)
      .map((item) => this.#text(item, what))
      .join(",");
  }

  #text(node: Node | null, what: string): string {
    if (!isScalar(node)) throw this.#refuse(node, `${what} must be a single value`);
    return String(node.value).trim();
  }

  #follow(node: Node | null): Node | null {
    return isAlias(node) ? (node.resolve(this.#document) ?? node) : node;
  }

  #refuse(node: Node | null, problem: string) {
    return new StartError(`${this.#placeOf(node)}: ${problem}.`);
  }

  #placeOf(node: Node | null) {
    return this.#place(node?.range?.[0] ?? 0);
  }

  #place(offset: number) {
    return `${this.path}, line ${this.#lines.linePos(offset).line}`;
  }
}

export const readYamlFile = (path: string) => new YamlFile(path).read();
