import { TOPIC_CONFIGS } from "@/lib/wire/configs";

export const TOPIC_SETTING_NAMES = Object.keys(TOPIC_CONFIGS).sort();
