import clsx from "clsx";
import { Check, ChevronDown, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";

const ITEM = clsx(
  "flex min-h-8 cursor-pointer items-center gap-2 rounded-md px-2 py-1 outline-none",
  "data-disabled:cursor-not-allowed data-highlighted:bg-hover data-disabled:text-faint",
);

interface MenuProps {
  trigger: ReactNode;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className={clsx(
            "z-50 min-w-52 max-w-80 overflow-y-auto rounded-lg border bg-raised p-1 shadow-overlay",
            "max-h-(--radix-dropdown-menu-content-available-height)",
          )}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function ButtonMenu({ label, children }: { label: string; children: ReactNode }) {
  const trigger = (
    <Button>
      {label}
      <ChevronDown className="-mr-1 text-faint" />
    </Button>
  );
  return <Menu trigger={trigger}>{children}</Menu>;
}

interface MenuItemProps {
  icon: LucideIcon;
  danger?: boolean;
  disabledReason?: string | undefined;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, danger, disabledReason, onSelect, children }: MenuItemProps) {
  return (
    <DropdownMenu.Item
      disabled={Boolean(disabledReason)}
      onSelect={onSelect}
      className={clsx(ITEM, danger && "text-critical")}
    >
      <Icon className={clsx(!danger && "text-faint")} />
      <span>
        {children}
        {disabledReason && <span className="block text-xs">{disabledReason}</span>}
      </span>
    </DropdownMenu.Item>
  );
}

interface MenuChoiceProps<Value extends string> {
  label: string;
  value: Value | undefined;
  options: readonly { value: Value; label: ReactNode }[];
  onChange: (value: Value) => void;
}

export function MenuChoice<Value extends string>({
  label,
  value,
  options,
  onChange,
}: MenuChoiceProps<Value>) {
  return (
    <DropdownMenu.RadioGroup
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
    >
      <DropdownMenu.Label className="px-2 py-1 text-faint text-xs">{label}</DropdownMenu.Label>
      {options.map((option) => (
        <DropdownMenu.RadioItem key={option.value} value={option.value} className={ITEM}>
          {option.label}
          <DropdownMenu.ItemIndicator className="ml-auto">
            <Check />
          </DropdownMenu.ItemIndicator>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function MenuSeparator() {
  return <DropdownMenu.Separator className="-mx-1 my-1 border-t" />;
}
