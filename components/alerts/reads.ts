import { read } from "@/components/data/read";
import { PAGE_SIZE, pageParam } from "@/components/table/list-params";

export const alertPageParams = { firing: pageParam, resolved: pageParam };
export const deliveryPageParams = { page: pageParam };

export const alertsRead = (state: "firing" | "resolved", page: number) =>
  read("alerts", "list", { state, page, pageSize: PAGE_SIZE });

export const deliveriesRead = (page: number) =>
  read("alertChannels", "deliveries", { page, pageSize: PAGE_SIZE });

export const rulesRead = read("alertRules", "list", {});
export const channelsRead = read("alertChannels", "list", {});
export const silencesRead = read("silences", "list", {});
