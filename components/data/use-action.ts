import { type QueryClient, useMutation, useMutationState, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useToast } from "@/components/ui/toast";
import type { Api } from "@/lib/contract";
import { api } from "@/lib/contract/client";
import { useErrorText } from "./error-state";

interface ActionOptions<Result> {
  /** The sentence that confirms it. */
  success?: string;
  onDone?: (result: Result) => void;
  /** For a lone button, which has no form to show its error in. */
  toastErrors?: boolean;
  /** Where to go afterwards. The page that is left is not read again: its subject may be gone. */
  goTo?: string;
  /** Like `goTo`, as a whole new page, so that nothing read by the previous user stays in memory. */
  loadPage?: string;
}

const LEAVING = ["leaving"];

/** True from the start of an action that leaves the page until the page is left, unless it fails. */
export function useLeaving(): boolean {
  const statuses = useMutationState({
    filters: { mutationKey: LEAVING },
    select: ({ state }) => state.status,
  });
  return statuses.some((status) => status !== "error");
}

export const isLeaving = (client: QueryClient) =>
  client
    .getMutationCache()
    .findAll({ mutationKey: LEAVING })
    .some(({ state }) => state.status !== "error");

/** A change through REST. Afterwards, everything on the page is read again. */
export function useAction<Result, Argument = void>(
  run: (api: Api, argument: Argument) => Promise<Result>,
  { success, onDone, toastErrors, goTo, loadPage }: ActionOptions<Result> = {},
) {
  const client = useQueryClient();
  const router = useRouter();
  const toast = useToast();
  const errorText = useErrorText();
  return useMutation({
    // Kept only while its form is on the page, which is how long polling should rest.
    ...((goTo || loadPage) && { mutationKey: LEAVING, gcTime: 0 }),
    mutationFn: (argument: Argument) => run(api, argument),
    onSuccess: (result) => {
      if (loadPage) return location.assign(loadPage);
      if (success) toast(success);
      onDone?.(result);
      void client.invalidateQueries({ refetchType: goTo ? "none" : "active" });
      if (goTo) router.push(goTo);
    },
    onError: (error) => {
      if (toastErrors) toast(errorText(error), "critical");
    },
  });
}
