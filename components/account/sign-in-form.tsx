"use client";

import { useTranslations } from "next-intl";
import { ErrorNotice } from "@/components/data/error-state";
import { useAction } from "@/components/data/use-action";
import { useSwitches } from "@/components/preferences/use-switches";
import { Logo } from "@/components/shell/logo";
import { PageTitle } from "@/components/shell/page-title";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { RICH_TAGS } from "@/components/ui/rich-text";
import { Segmented } from "@/components/ui/segmented";
import { useHydrated } from "@/components/ui/use-hydrated";
import { SingleSignOn } from "./single-sign-on";

export function SignInForm({ next, oidc, ldap }: { next: string; oidc: boolean; ldap: boolean }) {
  const t = useTranslations("account");
  const { language } = useSwitches();
  const hydrated = useHydrated();
  const signIn = useAction(
    (api, form: FormData) =>
      api.auth.signIn({ username: String(form.get("username")), password: String(form.get("password")) }),
    { loadPage: next },
  );
  return (
    <main className="mx-auto flex min-h-dvh max-w-96 flex-col items-center justify-center gap-5 p-4 pb-[12vh]">
      <PageTitle title={t("signIn")} />
      <Logo size={44} />
      <h1 className="font-semibold text-xl tracking-tight">{t("signInTitle")}</h1>
      {/* With GET, a form sent before the script has loaded would put the password in the address. */}
      <form
        method="post"
        className="flex w-full flex-col gap-4 rounded-xl border bg-surface p-6 shadow-xs"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate(new FormData(event.currentTarget));
        }}
      >
        {oidc && <SingleSignOn next={next} />}
        <TextField
          label={t("username")}
          name="username"
          autoComplete="username"
          autoCapitalize="none"
          required
          autoFocus={!oidc}
        />
        <TextField
          label={t("password")}
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
        <ErrorNotice error={signIn.error} />
        <Button
          type="submit"
          variant={oidc ? "secondary" : "primary"}
          disabled={!hydrated}
          busy={signIn.isPending || signIn.isSuccess}
        >
          {t("signIn")}
        </Button>
      </form>
      <p className="text-balance text-center text-muted text-xs leading-5">
        {ldap ? t("directoryPassword") : !oidc && t.rich("firstPassword", RICH_TAGS)}
      </p>
      <Segmented {...language} />
    </main>
  );
}
