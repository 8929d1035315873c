import { read } from "@/components/data/read";

export const connectionsRead = read("connections", "list", {});
