"use client";

import clsx from "clsx";
import { Bell, type LucideIcon, MonitorPlay, Settings } from "lucide-react";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef } from "react";
import { AccountMenu } from "@/components/account/account-menu";
import { useAccess } from "@/components/account/use-access";
import { FiringCount } from "@/components/alerts/summary";
import { PaletteButton } from "@/components/palette/palette-button";
import { Link } from "@/components/ui/link";
import { centreInRow } from "@/components/ui/scroll-ref";
import { pathsOf } from "@/lib/contract/paths";
import { CLUSTER_PAGES } from "./cluster-pages";
import { ClusterSwitcher } from "./cluster-switcher";
import { ALERT_PATHS, SETTINGS_PATHS } from "./paths";
import { useWorkspace } from "./workspace";

/** As many links as leave room on a phone for the count of firing alerts. */
const BEFORE_ALERTS = 4;

/** A sidebar on a wide screen; on a narrow one the same elements become a top bar and a row of tabs. */
export function Shell({ children }: { children: ReactNode }) {
  const t = useTranslations("shell");
  const { cluster } = useWorkspace();
  const access = useAccess();
  const content = useRef<HTMLElement>(null);
  const paths = pathsOf(cluster?.name ?? "");
  const linksTo = (pages: (typeof CLUSTER_PAGES)[number][]) =>
    pages
      .filter(({ need }) => cluster && access.allows({ cluster: cluster.name, ...need }))
      .map(({ page, icon }) => (
        <NavLink key={page} href={paths[page]} icon={icon} label={t(page)} exact={page === "overview"} />
      ));
  return (
    <div className="flex min-h-dvh flex-col md:h-dvh md:flex-row">
      {/* Not a link to #content: after one of those, Next ignores the browser's back button. */}
      <button
        type="button"
        onClick={() => content.current?.focus()}
        className="fixed -top-20 left-2 z-60 rounded-md bg-raised px-3 py-2 focus:top-2"
      >
        {t("skip")}
      </button>
      <aside className="grid shrink-0 grid-cols-[minmax(0,1fr)_auto_auto] gap-x-2 gap-y-1 p-2 md:flex md:w-56 md:flex-col md:gap-3 md:p-3">
        <ClusterSwitcher />
        <PaletteButton />
        <nav
          aria-label={t("navigation")}
          className="order-last col-span-3 flex gap-0.5 max-md:overflow-x-auto md:order-none md:flex-col"
        >
          {linksTo(CLUSTER_PAGES.slice(0, BEFORE_ALERTS))}
          <NavLink href={ALERT_PATHS.alerts} icon={Bell} label={t("alerts")}>
            <FiringCount />
          </NavLink>
          {linksTo(CLUSTER_PAGES.slice(BEFORE_ALERTS))}
          {cluster && <NavLink href={paths.wall} icon={MonitorPlay} label={t("wall")} wideOnly />}
          <NavLink
            href={SETTINGS_PATHS.tokens}
            section="/settings"
            icon={Settings}
            label={t("settings.title")}
          />
        </nav>
        <AccountMenu />
      </aside>
      <main
        ref={content}
        tabIndex={-1}
        className="relative min-w-0 flex-1 border-t bg-surface outline-none md:my-2 md:mr-2 md:overflow-y-auto md:rounded-xl md:border"
      >
        {children}
      </main>
    </div>
  );
}

interface NavLinkProps {
  href: string;
  icon: LucideIcon;
  label: string;
  /** The start of the addresses that it stands for, when that is not `href`. */
  section?: string;
  exact?: boolean;
  wideOnly?: boolean;
  children?: ReactNode;
}

function NavLink({ href, section = href, icon: Icon, label, exact, wideOnly, children }: NavLinkProps) {
  const pathname = usePathname();
  const current = exact ? pathname === href : pathname.startsWith(section);
  return (
    <Link
      href={href}
      ref={current ? centreInRow : undefined}
      aria-current={current ? "page" : undefined}
      className={clsx(
        "flex h-8 shrink-0 items-center gap-1 rounded-md px-1.5 font-medium hover:bg-hover sm:gap-2.5 sm:px-2",
        "max-md:grow max-md:justify-center",
        current ? "bg-hover" : "text-muted",
        wideOnly && "max-md:hidden",
      )}
    >
      <Icon className="max-sm:hidden" />
      {label}
      {children}
    </Link>
  );
}
