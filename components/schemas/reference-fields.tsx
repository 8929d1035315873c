import { Plus, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import type { SchemaReference } from "@/lib/contract/schemas";

interface ReferenceFieldsProps {
  references: SchemaReference[];
  onChange: (references: SchemaReference[]) => void;
}

export function ReferenceFields({ references, onChange }: ReferenceFieldsProps) {
  const t = useTranslations("schemas.register");
  return (
    <>
      {references.map((reference, index) => {
        const set = (change: Partial<SchemaReference>) =>
          onChange(references.with(index, { ...reference, ...change }));
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: every field of a row can be edited
          <div key={index} className="grid grid-cols-[2fr_2fr_1fr_auto] items-end gap-2">
            <TextField
              required
              label={t("referenceName")}
              value={reference.name}
              onChange={(name) => set({ name })}
            />
            <TextField
              required
              label={t("referenceSubject")}
              value={reference.subject}
              onChange={(subject) => set({ subject })}
            />
            <TextField
              required
              type="number"
              min={1}
              label={t("referenceVersion")}
              value={reference.version || ""}
              onChange={(version) => set({ version: Number(version) })}
            />
            <Button
              variant="ghost"
              icon={X}
              label={t("removeReference")}
              onClick={() => onChange(references.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <Button
        variant="ghost"
        icon={Plus}
        className="self-start"
        onClick={() => onChange([...references, { name: "", subject: "", version: 1 }])}
      >
        {t("addReference")}
      </Button>
    </>
  );
}
