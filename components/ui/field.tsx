import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

const CONTROL = clsx(
  "h-8 w-full min-w-0 rounded-md border border-line-strong bg-raised px-2.5 placeholder:text-faint",
  "focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-critical aria-invalid:outline-critical",
);

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input autoComplete="off" spellCheck={false} className={clsx(CONTROL, className)} {...props} />;
}

export interface SelectProps<Value extends string> extends Omit<ComponentProps<"select">, "onChange"> {
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({ options, onChange, className, ...props }: SelectProps<Value>) {
  return (
    <span className={clsx("relative block", className)}>
      <select
        className={clsx(CONTROL, "appearance-none pr-8")}
        onChange={(event) => onChange(event.target.value as Value)}
        {...props}
      >
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2 right-2 text-faint" />
    </span>
  );
}

interface CheckboxProps {
  label: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps) {
  return (
    <label className="flex w-fit cursor-pointer items-center gap-2 text-muted">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

interface CheckboxGroupProps<Value extends string> {
  label: string;
  values: Value[];
  options: { value: Value; label: string }[];
  onChange: (values: Value[]) => void;
}

export function CheckboxGroup<Value extends string>({
  label,
  values,
  options,
  onChange,
}: CheckboxGroupProps<Value>) {
  return (
    <fieldset>
      <legend className="mb-1.5 font-medium">{label}</legend>
      <div className="flex flex-wrap gap-x-4 gap-y-1.5">
        {options.map((option) => (
          <Checkbox
            key={option.value}
            label={option.label}
            checked={values.includes(option.value)}
            onChange={(on) =>
              onChange(on ? [...values, option.value] : values.filter((value) => value !== option.value))
            }
          />
        ))}
      </div>
    </fieldset>
  );
}

interface Labelling {
  label: ReactNode;
  hint?: ReactNode;
  error?: string | undefined;
}

type ControlProps = Pick<ComponentProps<"input">, "id" | "aria-describedby" | "aria-invalid">;

export function Field({
  label,
  hint,
  error,
  children,
}: Labelling & { children: (props: ControlProps) => ReactNode }) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <label htmlFor={id} className="wrap-anywhere font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": Boolean(error) })}
      {note && (
        <p id={`${id}-note`} className={clsx("text-xs", error ? "text-critical" : "text-faint")}>
          {note}
        </p>
      )}
    </div>
  );
}

type TextFieldProps = Labelling &
  Omit<ComponentProps<"input">, "onChange"> & { onChange?: (value: string) => void };

export function TextField({ label, hint, error, onChange, ...input }: TextFieldProps) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => <Input {...control} {...input} onChange={(event) => onChange?.(event.target.value)} />}
    </Field>
  );
}

type TextAreaFieldProps = Labelling &
  Omit<ComponentProps<"textarea">, "onChange"> & { onChange: (value: string) => void };

export function TextAreaField({ label, hint, error, onChange, ...area }: TextAreaFieldProps) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <textarea
          autoComplete="off"
          spellCheck={false}
          className={clsx(CONTROL, "h-auto py-1.5 font-mono text-xs")}
          {...control}
          {...area}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}

export function SelectField<Value extends string>({
  label,
  hint,
  ...select
}: Labelling & SelectProps<Value>) {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Select {...control} {...select} />}
    </Field>
  );
}
