import { read } from "@/components/data/read";

export const overviewRead = (cluster: string) => read("overview", "get", { cluster });

export const demoRead = (cluster: string) => read("demo", "get", { cluster });
