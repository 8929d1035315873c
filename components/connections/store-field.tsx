import { FileUp, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { MAX_STORE_BYTES } from "@/lib/contract/cluster-settings";
import type { Store } from "@/lib/contract/import-client";

interface StoreFieldProps {
  store: Store;
  /** Undefined keeps the stored one, and an empty text removes it. */
  value: string | undefined;
  isStored: boolean;
  /** The stored one may not be used any more. */
  moved: boolean;
  /** The paths that an imported file gave. */
  wanted: string[];
  onChange: (value: string) => void;
}

/** Several files are joined, since a PEM key and its certificate often lie apart. */
export function StoreField({ store, value, isStored, moved, wanted, onChange }: StoreFieldProps) {
  const t = useTranslations("connections");
  const input = useRef<HTMLInputElement>(null);
  const [names, setNames] = useState("");
  const [tooLarge, setTooLarge] = useState(false);

  async function choose(files: File[]) {
    const joined = new Blob(files);
    setTooLarge(joined.size > MAX_STORE_BYTES);
    if (joined.size > MAX_STORE_BYTES || joined.size === 0) return;
    const bytes = new Uint8Array(await joined.arrayBuffer());
    setNames(files.map(({ name }) => name).join(", "));
    onChange(btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
  }

  const kept = value === undefined && isStored;
  const missing = value === undefined && wanted.length > 0;
  const shown = value ? names || t("imported") : t(kept ? "stored" : "noFile");
  const error =
    (tooLarge && t("tooLarge")) ||
    (missing && t("chooseNamed", { files: wanted.join(", ") })) ||
    (kept && moved ? t("enterAgain") : undefined);
  return (
    <Field label={t(`fields.${store}`)} hint={t(`hints.${store}`)} error={error}>
      {(control) => (
        <div className="flex items-center gap-2">
          <input
            {...control}
            ref={input}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              void choose([...(target.files ?? [])]);
              target.value = "";
            }}
          />
          <Button icon={FileUp} onClick={() => input.current?.click()}>
            {t("choose")}
          </Button>
          <span className="truncate text-muted">{shown}</span>
          {(value || kept || missing) && (
            <Button variant="ghost" icon={X} label={t("removeFile")} onClick={() => onChange("")} />
          )}
        </div>
      )}
    </Field>
  );
}
