import type { ReactNode } from "react";

export const CLUSTERS_PATH = "/clusters";

export const ALERT_PATHS = {
  alerts: "/alerts",
  rules: "/alerts/rules",
  silences: "/alerts/silences",
  channels: "/alerts/channels",
};

export const SETTINGS_PATHS = {
  tokens: "/settings/tokens",
  users: "/settings/users",
  masking: "/settings/masking",
  audit: "/settings/audit",
  reference: "/settings/api",
};

export interface RouteProps<Name extends string = never> {
  params: Promise<Record<"cluster" | Name, string>>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export type FrameProps<Name extends string> = Pick<RouteProps<Name>, "params"> & { children: ReactNode };

/** Next hands a page its route parameters still encoded. */
export async function namesIn<Name extends string>(params: Promise<Record<Name, string>>) {
  const entries = Object.entries<string>(await params).map(([key, value]) => [
    key,
    decodeURIComponent(value),
  ]);
  return Object.fromEntries(entries) as Record<Name, string>;
}
