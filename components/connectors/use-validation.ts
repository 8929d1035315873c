import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Inputs } from "@/lib/contract";
import { api } from "@/lib/contract/client";
import type { ConnectorSetting } from "@/lib/contract/connectors";

/** A check may open a connection to the connector's database, so it waits for a pause in the typing. */
const PAUSE_MS = 600;

/** The worker's verdict on the form. `settings` are the last that it described, so that fields stay put. */
export function useValidation(input: Inputs["connectors"]["validate"], enabled: boolean) {
  const query = useQuery({
    queryKey: ["connector-validation", input],
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      return api.connectors.validate(input, { signal });
    },
    enabled,
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  const [settings, setSettings] = useState<ConnectorSetting[]>([]);
  if (query.data && query.data.settings !== settings) setSettings(query.data.settings);
  return { settings, valid: query.data?.valid, error: query.error, isChecking: query.isLoading };
}
