import { redirect } from "next/navigation";
import { ALERT_PATHS } from "@/components/shell/paths";
import { pathsOf } from "@/lib/contract/paths";
import { serverApi } from "@/lib/contract/server-api";

export default async function Home() {
  const [first] = (await (await serverApi()).clusters.list({})).items;
  redirect(first ? pathsOf(first.name).overview : ALERT_PATHS.alerts);
}
