import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_FILL, TONE_ICON, TONE_TEXT, type Tone } from "./tone";

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = "neutral", icon, title, children }: BadgeProps) {
  const Icon = icon ?? (tone === "neutral" || tone === "info" ? null : TONE_ICON[tone]);
  return (
    <span
      title={title}
      className={clsx(
        "inline-flex h-5.5 shrink-0 items-center gap-1 whitespace-nowrap rounded-md px-1.5 align-middle",
        "font-medium text-xs",
        TONE_TEXT[tone],
        TONE_FILL[tone],
      )}
    >
      {Icon && <Icon className="size-3.5" />}
      {children}
    </span>
  );
}
