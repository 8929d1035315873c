import { Search } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";

const Palette = dynamic(() => import("./palette"), { ssr: false });

export function PaletteButton() {
  const t = useTranslations("palette");
  const [open, setOpen] = useState(false);
  const onMac = useHydrated() && /Mac|iPad/.test(navigator.userAgent);

  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== "k") return;
      // An editor may have its own use for the key.
      if (event.defaultPrevented) return;
      event.preventDefault();
      // Over another dialog it stays shut, since a jump would lose what was typed there.
      setOpen(!document.querySelector("[role=dialog][data-state=open] form, [cmdk-root]"));
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);

  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
        className="flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2 text-muted hover:text-ink max-md:self-center md:border md:bg-surface"
      >
        <Search />
        <span className="max-md:sr-only">{t("open")}</span>
        <kbd aria-hidden className="ml-auto font-sans text-faint text-xs max-md:hidden">
          {onMac ? "⌘K" : "Ctrl K"}
        </kbd>
      </button>
      {open && <Palette onClose={() => setOpen(false)} />}
    </>
  );
}
