import { useLocale } from "next-intl";
import { FORMATS } from "@/lib/i18n/formats";

/** Short forms of counts, rates and durations, in the page's language. */
export const useFormats = () => FORMATS[useLocale()];
