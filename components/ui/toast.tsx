import { useTranslations } from "next-intl";
import { Toast } from "radix-ui";
import { createContext, type ReactNode, use, useCallback, useState } from "react";
import { type Tone, ToneIcon } from "./tone";

const ToastContext = createContext<(text: string, tone?: Tone) => void>(() => {});

export const useToast = () => use(ToastContext);

/** Shows the outcome of the latest action. A new one replaces the last. */
export function ToastProvider({ children }: { children: ReactNode }) {
  const t = useTranslations("shell");
  const [toast, setToast] = useState<{ id: number; text: string; tone: Tone }>();
  const show = useCallback((text: string, tone: Tone = "good") => {
    setToast((last) => ({ id: (last?.id ?? 0) + 1, text, tone }));
  }, []);
  return (
    <Toast.Provider label={t("notification")}>
      <ToastContext value={show}>{children}</ToastContext>
      {toast && (
        <Toast.Root
          key={toast.id}
          duration={toast.tone === "good" ? 4_000 : 12_000}
          className="wrap-anywhere flex gap-2.5 rounded-lg border bg-raised px-4 py-3 shadow-overlay"
        >
          <ToneIcon tone={toast.tone} className="mt-0.5" />
          <Toast.Description>{toast.text}</Toast.Description>
        </Toast.Root>
      )}
      <Toast.Viewport
        label={t("notifications")}
        className="fixed right-5 bottom-5 z-60 ml-5 max-w-md outline-none"
      />
    </Toast.Provider>
  );
}
