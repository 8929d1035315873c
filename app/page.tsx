import { redirect } from "next/navigation";
import { CLUSTERS_PATH } from "@/components/shell/paths";
import { pathsOf } from "@/lib/contract/paths";
import { serverApi } from "@/lib/contract/server-api";

export default async function Home() {
  const [first] = (await (await serverApi()).clusters.list({})).items;
  redirect(first ? pathsOf(first.name).overview : CLUSTERS_PATH);
}
