import { useQueryState } from "nuqs";
import { useEffect, useEffectEvent } from "react";
import { useToast } from "@/components/ui/toast";

/** `add` is the main button of a list. */
export type PageCommand = "add" | "grow" | "produce" | "reset";

const PARAMETER = "open";

export const withCommand = (path: string, command: PageCommand) => `${path}?${PARAMETER}=${command}`;

/** Lets the palette open one of this page's dialogs, or says why it cannot. */
export function useCommand(command: PageCommand, obstacle: string | undefined, open: () => void): void {
  const [asked, setAsked] = useQueryState(PARAMETER);
  const toast = useToast();
  const obey = useEffectEvent(() => {
    void setAsked(null);
    if (obstacle) toast(obstacle, "critical");
    else open();
  });
  useEffect(() => {
    if (asked === command) obey();
  }, [asked, command]);
}
