import { useTranslations } from "next-intl";
import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { SearchBox } from "@/components/table/search-box";
import { Checkbox } from "@/components/ui/field";

/** Settings are read from Kafka, not from the snapshot, and seldom change. */
export const CONFIG_POLL_MS = 15_000;

const PARAMS = { search: parseAsString.withDefault(""), onlySet: parseAsBoolean.withDefault(false) };

export function useConfigFilter(onlySetLabel: string) {
  const t = useTranslations("configs");
  const [state, setState] = useQueryStates(PARAMS);
  const toolbar = (
    <>
      <SearchBox label={t("search")} value={state.search} onChange={(search) => setState({ search })} />
      <Checkbox label={onlySetLabel} checked={state.onlySet} onChange={(onlySet) => setState({ onlySet })} />
    </>
  );
  return { ...state, toolbar };
}
