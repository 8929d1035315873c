import { redirect } from "next/navigation";
import { createLoader, parseAsInteger } from "nuqs/server";
import { Preload } from "@/components/data/preload";
import { subjectListParams, subjectsRead } from "@/components/schemas/reads";
import { SubjectList } from "@/components/schemas/subject-list";
import { namesIn, type RouteProps } from "@/components/shell/paths";
import { pathsOf } from "@/lib/contract/paths";
import { serverApi } from "@/lib/contract/server-api";

/** `?id=` leads from a message to its schema. */
export default async function Schemas({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  const { id, ...state } = await createLoader({ ...subjectListParams, id: parseAsInteger })(searchParams);
  const found = id ? await (await serverApi()).schemas.find({ cluster, id }).catch(() => null) : null;
  const first = found?.items[0];
  if (first) redirect(`${pathsOf(cluster).subject(first.subject)}?version=${first.version}`);
  return (
    <Preload reads={[subjectsRead(cluster, state)]}>
      <SubjectList />
    </Preload>
  );
}
