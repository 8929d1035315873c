import type { Config } from "./client";

/** For what a plugin does not declare: client overrides, converters, and plugins that are careless. */
const SECRET_NAME =
  /pass(word|wd|phrase)|(^|[._-])(pass|pwd)$|secret|token$|credentials?(.?json)?$|jaas|user\.info|authorization|keyfile|keystore\.key|(api|access|private|account|sas|license|encryption).?key|connection.?string|(http|request).*headers/i;
/** A login inside an address: `//user:pass@host`, `//token@host`, Oracle's `:user/pass@`, or `;password=…`. */
const SECRET_VALUE =
  /(?::\/\/(?:[^/:@\s]*:)?|:\w+\/(?!\/))([^/\s]+)@|(?:password|pwd|secret|token|sig|api_?key)=([^;&\s]+)/i;
/** It only names the place of a secret, as `${file:/etc/secrets:db}` does. */
const PLACEHOLDER = /^\$\{[^}]+\}$/;
const DESTINATION_NAME = /(url|uri|host|hostname|server|endpoint|address|connector\.class)s?$/i;
/** Anything shorter would be found inside ordinary words. */
const SHORTEST_SCRUBBED = 4;

/** Knows which of a connector's settings no caller may see. */
export class Secrets {
  readonly names: string[];

  constructor(
    private readonly config: Config,
    declared: string[],
  ) {
    this.names = Object.entries(config).flatMap(([name, value]) => {
      const isSecret = declared.includes(name) || SECRET_NAME.test(name) || SECRET_VALUE.test(value);
      return isSecret && value && !PLACEHOLDER.test(value) ? name : [];
    });
  }

  /** With null in the place of each secret. */
  get hidden(): Record<string, string | null> {
    const entries = Object.entries(this.config).sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(
      entries.map(([name, value]) => [name, this.names.includes(name) ? null : value]),
    );
  }

  /** Errors like to quote the settings. */
  scrub(text: string): string {
    const values = this.names.flatMap((name) => {
      const value = this.config[name] as string;
      const [, inAddress, inParameter] = SECRET_VALUE.exec(value) ?? [];
      return [value, inAddress ?? inParameter?.replace(/^["']|["']$/g, "") ?? ""];
    });
    const long = values
      .filter(({ length }) => length >= SHORTEST_SCRUBBED)
      .sort((a, b) => b.length - a.length);
    return long.reduce((rest, value) => rest.replaceAll(value, "[hidden]"), text);
  }

  /** The secrets that an edit would send to another address without knowing them. */
  divertedBy(set: Config, remove: string[]): string[] {
    const moves = Object.entries(set).some(
      ([name, value]) => DESTINATION_NAME.test(name) && value !== this.config[name],
    );
    return moves ? this.names.filter((name) => !Object.hasOwn(set, name) && !remove.includes(name)) : [];
  }
}

export const isSecretName = (name: string) => SECRET_NAME.test(name);
