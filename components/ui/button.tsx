import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "bg-ink text-surface not-aria-disabled:hover:bg-ink/85",
  secondary: "border border-line-strong bg-raised not-aria-disabled:hover:bg-hover",
  ghost: "text-muted not-aria-disabled:hover:bg-hover not-aria-disabled:hover:text-ink",
  danger: "bg-critical text-surface not-aria-disabled:hover:bg-critical/85",
};

export type ButtonVariant = keyof typeof VARIANTS;

export function buttonStyle(variant: ButtonVariant = "secondary", square = false): string {
  return clsx(
    "inline-flex h-8 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium",
    "transition-colors aria-disabled:cursor-not-allowed aria-disabled:opacity-50",
    square ? "w-8" : "px-3",
    VARIANTS[variant],
  );
}

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: ButtonVariant;
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  busy?: boolean;
  /** Disables the button and says why. */
  disabledReason?: string | undefined;
}

/** Uses aria-disabled, so that a disabled button keeps the focus and can still show its reason. */
export function Button(props: ButtonProps) {
  const { variant, icon: Icon, label, busy, disabled, disabledReason, className, children, ...rest } = props;
  const inactive = Boolean(disabled || busy || disabledReason);
  return (
    <button
      type="button"
      aria-label={label}
      title={disabledReason ?? label}
      aria-disabled={inactive || undefined}
      className={clsx(buttonStyle(variant, !children), className)}
      {...rest}
      onClick={inactive ? (event) => event.preventDefault() : rest.onClick}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}
