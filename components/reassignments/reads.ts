import { read } from "@/components/data/read";
import { PAGE_SIZE } from "@/components/table/list-params";

export const progressRead = (cluster: string, page = 1) =>
  read("reassignments", "list", { cluster, page, pageSize: PAGE_SIZE });
