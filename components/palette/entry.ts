import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Need } from "@/lib/contract/access";

/** An action on a topic or a group, which the palette asks for next. */
export interface Question {
  label: string;
  kind: "topic" | "group";
  need: Need;
  pathOf: (name: string) => string;
}

export type Entry = {
  /** Unique, and searched too, so that English words work in every language. */
  id: string;
  label: string;
  icon: LucideIcon;
  note?: ReactNode;
} & ({ href: string } | { question: Question } | { run: () => void });

export interface Section {
  heading: string;
  entries: Entry[];
  /** How many matches there are beyond these. */
  more?: number;
}

/** Those that hold every word of the search, in any order. */
export function matching(entries: Entry[], search: string): Entry[] {
  const words = search.toLowerCase().split(/\s+/);
  return entries.filter(({ id, label }) =>
    words.every((word) => `${label} ${id}`.toLowerCase().includes(word)),
  );
}
