import { acceptedLocale, LOCALES } from "@/lib/i18n/locales";

/** What each browser chooses for itself. */
export const CHOICES = {
  theme: ["system", "light", "dark"],
  language: LOCALES,
  zone: ["local", "utc"],
} as const;

export type Preference = keyof typeof CHOICES;
export type Preferences = { [Name in Preference]: (typeof CHOICES)[Name][number] };

/** Cookies, so that the server's HTML follows them already and nothing flashes. */
export const cookieOf = (name: Preference) => `osprey-${name}`;

export function readPreferences(
  cookie: (name: string) => string | undefined,
  acceptLanguage: string,
): Preferences {
  const chosen = <Name extends Preference>(name: Name) =>
    CHOICES[name].find((value) => value === cookie(cookieOf(name))) as Preferences[Name] | undefined;
  return {
    theme: chosen("theme") ?? "system",
    language: chosen("language") ?? acceptedLocale(acceptLanguage),
    zone: chosen("zone") ?? "local",
  };
}
