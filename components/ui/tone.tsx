import clsx from "clsx";
import { CircleCheck, CircleDashed, Info, type LucideIcon, OctagonAlert, TriangleAlert } from "lucide-react";

export type Tone = "neutral" | "info" | "good" | "warning" | "critical";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  info: "text-accent",
  good: "text-good",
  warning: "text-warning",
  critical: "text-critical",
};

export const TONE_FILL: Record<Tone, string> = {
  neutral: "bg-muted/10",
  info: "bg-accent/8",
  good: "bg-good/8",
  warning: "bg-warning/8",
  critical: "bg-critical/8",
};

/** Each tone has a shape too, so that colour never carries a status alone. */
export const TONE_ICON: Record<Tone, LucideIcon> = {
  neutral: CircleDashed,
  info: Info,
  good: CircleCheck,
  warning: TriangleAlert,
  critical: OctagonAlert,
};

export function ToneIcon({ tone, className }: { tone: Tone; className?: string }) {
  const Icon = TONE_ICON[tone];
  return <Icon className={clsx(TONE_TEXT[tone], className)} />;
}
