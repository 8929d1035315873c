export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

/** A cookie, so that the server's HTML has the theme already and nothing flashes. */
export const THEME_COOKIE = "osprey-theme";

const YEAR_SECONDS = 365 * 86_400;

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is absent on plain HTTP.
  document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export const toTheme = (text: string | undefined): Theme =>
  THEMES.find((theme) => theme === text) ?? "system";
