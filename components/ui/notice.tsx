import clsx from "clsx";
import type { ReactNode } from "react";
import { TONE_FILL, type Tone, ToneIcon } from "./tone";

interface NoticeProps {
  tone: Tone;
  title?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, action, children }: NoticeProps) {
  return (
    <div
      role={tone === "critical" ? "alert" : "status"}
      className={clsx("flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg px-4 py-2.5", TONE_FILL[tone])}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5">
        <ToneIcon tone={tone} className="mt-0.5" />
        <div className="wrap-anywhere min-w-0">
          {title && <p className="font-medium">{title}</p>}
          {children && <div className={clsx(title && "text-muted")}>{children}</div>}
        </div>
      </div>
      {action}
    </div>
  );
}
