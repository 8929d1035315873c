import { useMutation } from "@tanstack/react-query";
import { LogIn } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect } from "react";
import { ErrorNotice } from "@/components/data/error-state";
import { Button } from "@/components/ui/button";
import { useHydrated } from "@/components/ui/use-hydrated";
import { api } from "@/lib/contract/client";
import { SIGN_IN_PATH } from "@/lib/contract/paths";

/** Kept by the tab while it is at the provider, so that an answer meant for another browser is of no use here. */
const STORAGE_KEY = "osprey-sign-in";

async function start(next: string) {
  const { url, attempt } = await api.auth.startOidc({});
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ attempt, next }));
  location.assign(url);
}

async function finish(query: string) {
  const { attempt = "", next = "/" } = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
  sessionStorage.removeItem(STORAGE_KEY);
  await api.auth.finishOidc({ attempt, query });
  location.replace(next);
}

/** Sends the browser to the OIDC provider, which sends it back to this page. */
export function SingleSignOn({ next }: { next: string }) {
  const t = useTranslations("account");
  const hydrated = useHydrated();
  const { mutate, isPending, error } = useMutation({
    mutationFn: (answer: string | null) => (answer ? finish(answer) : start(next)),
  });
  useEffect(() => {
    const answer = location.search;
    if (!new URLSearchParams(answer).has("state")) return;
    // An answer works only once, so a reload must not send it again.
    history.replaceState(null, "", SIGN_IN_PATH);
    mutate(answer);
  }, [mutate]);
  return (
    <>
      <Button
        variant="primary"
        icon={LogIn}
        disabled={!hydrated}
        busy={isPending}
        onClick={() => mutate(null)}
      >
        {t("singleSignOn")}
      </Button>
      <ErrorNotice error={error} />
      <p className="flex items-center gap-3 text-faint text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
        {t("orPassword")}
      </p>
    </>
  );
}
