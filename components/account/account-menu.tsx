import { KeyRound, LogOut } from "lucide-react";
import { useTranslations } from "next-intl";
import { Fragment, useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useSwitches } from "@/components/preferences/use-switches";
import { useWorkspace } from "@/components/shell/workspace";
import { Menu, MenuChoice, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { SIGN_IN_PATH } from "@/lib/contract/paths";
import { PasswordDialog } from "./password-dialog";

export function AccountMenu() {
  const t = useTranslations("account");
  const { session } = useWorkspace();
  const switches = useSwitches();
  const [changing, setChanging] = useState(false);
  const signOut = useAction((api) => api.auth.signOut({}), { loadPage: SIGN_IN_PATH, toastErrors: true });

  const trigger = (
    <button
      type="button"
      className="flex w-full items-center gap-2.5 rounded-lg p-1.5 text-left hover:bg-hover"
    >
      <span className="sr-only">{t("menu")}</span>
      <span
        aria-hidden
        className="grid size-7 place-items-center rounded-full bg-line-strong/60 font-medium text-xs uppercase"
      >
        {[...session.name][0]}
      </span>
      <span className="min-w-0 max-md:hidden">
        <span className="block truncate font-medium leading-4">{session.name}</span>
        <span className="block text-muted text-xs">{t(`roles.${session.role}`)}</span>
      </span>
    </button>
  );

  return (
    <div className="self-center md:mt-auto md:self-stretch">
      {session.passwordIsGenerated && (
        <p className="mb-2 rounded-lg border bg-surface p-3 text-muted text-xs max-md:hidden">
          {t("generated")}{" "}
          <button type="button" className="link font-medium text-accent" onClick={() => setChanging(true)}>
            {t("chooseOwn")}
          </button>
        </p>
      )}
      <Menu align="start" trigger={trigger}>
        {Object.entries(switches).map(([name, choice]) => (
          <Fragment key={name}>
            <MenuChoice {...choice} />
            <MenuSeparator />
          </Fragment>
        ))}
        {session.source === "local" && (
          <MenuItem icon={KeyRound} onSelect={() => setChanging(true)}>
            {t("changePassword")}
          </MenuItem>
        )}
        <MenuItem icon={LogOut} onSelect={() => signOut.mutate()}>
          {t("signOut")}
        </MenuItem>
      </Menu>
      {changing && <PasswordDialog onClose={() => setChanging(false)} />}
    </div>
  );
}
