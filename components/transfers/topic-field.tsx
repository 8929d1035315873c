import { useId } from "react";
import { read } from "@/components/data/read";
import { useLive } from "@/components/data/use-live";
import { TextField } from "@/components/ui/field";

interface TopicFieldProps {
  cluster: string;
  label: string;
  hint?: string | undefined;
  value: string;
  onChange: (topic: string) => void;
}

/** A topic's name, with those that match it as suggestions. */
export function TopicField({ cluster, ...field }: TopicFieldProps) {
  const id = useId();
  const { data } = useLive(
    read("topics", "list", { cluster, search: field.value.trim(), pageSize: 20 }),
    false,
  );
  return (
    <>
      <TextField {...field} list={id} />
      <datalist id={id}>
        {data?.items.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
