import { read } from "@/components/data/read";

export const rulesRead = read("masking", "list", {});
