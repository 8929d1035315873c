import clsx from "clsx";
import { ToggleGroup } from "radix-ui";

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value | undefined;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>) {
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      value={value ?? ""}
      onValueChange={(next) => next && onChange(next as Value)}
      className="flex w-fit max-w-full overflow-x-auto rounded-md bg-hover/70 p-0.5"
    >
      {options.map((option) => (
        <ToggleGroup.Item
          key={option.value}
          value={option.value}
          className={clsx(
            "h-7 whitespace-nowrap rounded-sm px-1.5 sm:px-2.5 font-medium text-muted text-xs -outline-offset-2",
            "hover:text-ink aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-xs",
          )}
        >
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
