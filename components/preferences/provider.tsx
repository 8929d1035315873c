import dynamic from "next/dynamic";
import { createContext, type ReactNode, startTransition, use, useMemo, useState } from "react";
import { cookieOf, type Preference, type Preferences } from "./choices";

const YEAR_SECONDS = 365 * 86_400;

/** A cached script for each language, so that texts are in no page's HTML and a browser loads only its own. */
const TEXTS = { en: dynamic(() => import("./english")), "zh-CN": dynamic(() => import("./chinese")) };

type Choose = <Name extends Preference>(name: Name, value: Preferences[Name]) => void;

const PreferencesContext = createContext<(Preferences & { choose: Choose }) | null>(null);

export function PreferencesProvider({ initial, children }: { initial: Preferences; children: ReactNode }) {
  const [preferences, setPreferences] = useState(initial);
  const context = useMemo(() => {
    const choose: Choose = (name, value) => {
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is absent on plain HTTP.
      document.cookie = `${cookieOf(name)}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
      const next = { ...preferences, [name]: value };
      document.documentElement.dataset.theme = next.theme;
      document.documentElement.lang = next.language;
      // The old language stays up until the script of the new one has come.
      startTransition(() => setPreferences(next));
    };
    return { ...preferences, choose };
  }, [preferences]);
  const Texts = TEXTS[preferences.language];
  return (
    <PreferencesContext value={context}>
      <Texts>{children}</Texts>
    </PreferencesContext>
  );
}

export function usePreferences() {
  const preferences = use(PreferencesContext);
  if (!preferences) throw new Error("usePreferences needs a PreferencesProvider above it.");
  return preferences;
}
