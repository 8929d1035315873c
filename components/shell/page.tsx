import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { centreInRow } from "@/components/ui/scroll-ref";
import { Freshness, OutageNotices } from "./outages";
import { PageTitle } from "./page-title";

interface PageProps {
  title: string;
  parent?: { href: string; label: string };
  badges?: ReactNode;
  actions?: ReactNode;
  tabs?: { href: string; label: string }[];
  children: ReactNode;
}

export function Page({ title, parent, badges, actions, tabs, children }: PageProps) {
  return (
    <>
      <PageTitle title={title} />
      <header className="top-0 z-20 border-b bg-surface px-4 md:sticky md:px-6">
        <div className="flex min-h-13 flex-wrap items-center gap-x-3 gap-y-1.5 py-2">
          <div className="flex min-w-0 items-center gap-1.5 text-[0.9375rem]">
            {parent && (
              <>
                <Link href={parent.href} className="link text-muted">
                  {parent.label}
                </Link>
                <ChevronRight className="text-faint" />
              </>
            )}
            <h1 title={title} className="truncate font-semibold">
              {title}
            </h1>
          </div>
          {badges}
          <div className="ml-auto flex items-center gap-2">
            <Freshness />
            {actions}
          </div>
        </div>
        {tabs && <Tabs tabs={tabs} />}
      </header>
      <div className="mx-auto max-w-420 space-y-4 p-4 md:px-6 md:py-5 **:scroll-mt-28">
        <OutageNotices />
        {children}
      </div>
    </>
  );
}

function Tabs({ tabs }: Required<Pick<PageProps, "tabs">>) {
  const t = useTranslations("shell");
  const pathname = usePathname();
  const within = tabs.map(({ href }) => href).filter((href) => `${pathname}/`.startsWith(`${href}/`));
  const current = within.sort((a, b) => b.length - a.length)[0];
  return (
    <nav aria-label={t("sections")} className="-mb-px flex gap-5 overflow-x-auto">
      {tabs.map(({ href, label }) => (
        <Link
          key={href}
          href={href}
          ref={href === current ? centreInRow : undefined}
          aria-current={href === current ? "page" : undefined}
          className={clsx(
            "whitespace-nowrap border-b-2 pt-1 pb-2 font-medium -outline-offset-2",
            href === current ? "border-ink" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
