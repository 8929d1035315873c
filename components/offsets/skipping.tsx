import { SkipForward } from "lucide-react";
import { useTranslations } from "next-intl";
import { createContext, type ReactNode, use, useState } from "react";
import { Button } from "@/components/ui/button";
import type { GroupDetail } from "@/lib/contract/groups";
import { useOffsetsObstacle } from "./offset-actions";
import { SkipDialog, type StuckPlace } from "./skip-dialog";

const SkipContext = createContext<{ obstacle?: string | undefined; open?: (place: StuckPlace) => void }>({});

/** Holds the dialog for the buttons below it, which vanish as soon as the group's status changes. */
export function Skipping({ group, children }: { group: GroupDetail; children: ReactNode }) {
  const [place, open] = useState<StuckPlace>();
  return (
    <SkipContext value={{ obstacle: useOffsetsObstacle(group), open }}>
      {children}
      {place && <SkipDialog group={group} place={place} onClose={() => open(undefined)} />}
    </SkipContext>
  );
}

export function SkipButton({ place, compact }: { place: StuckPlace; compact?: boolean }) {
  const t = useTranslations("offsets.skip");
  const { obstacle, open } = use(SkipContext);
  const label = t("actionOn", { topic: place.topic, partition: String(place.partition) });
  return (
    <Button
      icon={SkipForward}
      {...(compact && { variant: "ghost", label })}
      disabledReason={obstacle}
      onClick={() => open?.(place)}
    >
      {!compact && t("action")}
    </Button>
  );
}
