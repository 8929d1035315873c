import { ChevronLeft, ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect } from "react";
import { Button } from "@/components/ui/button";
import { PAGE_SIZE } from "./list-params";

interface PagerProps {
  page: number;
  total: number;
  onPage: (page: number) => void;
}

export function Pager({ page, total, onPage }: PagerProps) {
  const t = useTranslations("table");
  const lastPage = Math.max(1, Math.ceil(total / PAGE_SIZE));

  // A live list can shrink under the page that is open.
  useEffect(() => {
    if (page > lastPage) onPage(lastPage);
  }, [page, lastPage, onPage]);

  if (lastPage === 1) return null;
  return (
    <nav aria-label={t("pages")} className="flex items-center gap-1 border-t py-1.5 pr-2 pl-4">
      <span className="mr-auto text-muted text-xs">
        {t("showing", { first: (page - 1) * PAGE_SIZE + 1, last: Math.min(total, page * PAGE_SIZE), total })}
      </span>
      <Button
        variant="ghost"
        icon={ChevronLeft}
        label={t("previous")}
        disabled={page <= 1}
        onClick={() => onPage(page - 1)}
      />
      <Button
        variant="ghost"
        icon={ChevronRight}
        label={t("next")}
        disabled={page >= lastPage}
        onClick={() => onPage(page + 1)}
      />
    </nav>
  );
}
