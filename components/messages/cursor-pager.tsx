import { ChevronLeft, ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import type { MessagePage } from "@/lib/contract/messages";
import type { TopicPlace, View } from "./reads";

export interface ResultsProps {
  place: TopicPlace;
  view: View;
  onCursor: (cursor: string) => void;
}

export function CursorPager({
  view,
  page,
  busy,
  onCursor,
}: ResultsProps & { page: MessagePage; busy?: boolean }) {
  const t = useTranslations("messages");
  const [before, after] =
    view.from === "latest" ? (["newer", "older"] as const) : (["older", "newer"] as const);
  const turn = (cursor: string | null) => ({
    disabled: !cursor || busy,
    onClick: () => cursor && onCursor(cursor),
  });
  return (
    <>
      <Button variant="ghost" icon={ChevronLeft} {...turn(page.previousCursor)}>
        {t(before)}
      </Button>
      <Button variant="ghost" {...turn(page.cursor)}>
        {t(after)}
        <ChevronRight />
      </Button>
    </>
  );
}
