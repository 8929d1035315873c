import clsx from "clsx";
import { type ReactNode, useId } from "react";

interface CardProps {
  title?: ReactNode;
  hint?: string | false;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, hint, actions, className, children }: CardProps) {
  const titleId = useId();
  return (
    <section
      aria-labelledby={title ? titleId : undefined}
      className={clsx("min-w-0 rounded-lg border bg-surface", className)}
    >
      {title && (
        <header className="flex min-h-11 flex-wrap items-center gap-x-2 gap-y-1 px-4 py-1.5">
          <h2 id={titleId} className="font-medium">
            {title}
          </h2>
          {hint && (
            <span title={hint} className="min-w-0 flex-1 basis-16 truncate text-faint text-xs">
              {hint}
            </span>
          )}
          {actions && <div className="ml-auto flex flex-wrap items-center gap-2">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}

/** Stands in for a list that is empty and needs nothing done about it. */
export function CardNote({ children }: { children: ReactNode }) {
  return <p className="border-t px-4 py-10 text-center text-faint">{children}</p>;
}
