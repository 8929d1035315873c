import type { ReactNode } from "react";

const segment = encodeURIComponent;

/** The addresses of a cluster's pages. Names may hold any character, so each is encoded. */
export function pathsOf(cluster: string) {
  const overview = `/clusters/${segment(cluster)}`;
  return {
    overview,
    wall: `${overview}/wall`,
    brokers: `${overview}/brokers`,
    broker: (id: number) => `${overview}/brokers/${id}`,
    topics: `${overview}/topics`,
    topic: (name: string) => `${overview}/topics/${segment(name)}`,
    groups: `${overview}/groups`,
    group: (name: string) => `${overview}/groups/${segment(name)}`,
  };
}

export const ALERT_PATHS = {
  alerts: "/alerts",
  rules: "/alerts/rules",
  silences: "/alerts/silences",
  channels: "/alerts/channels",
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
