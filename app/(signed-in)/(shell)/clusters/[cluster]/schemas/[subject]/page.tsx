import { createLoader } from "nuqs/server";
import { Preload } from "@/components/data/preload";
import { subjectParams, subjectRead } from "@/components/schemas/reads";
import { SubjectPage } from "@/components/schemas/subject-page";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Subject({ params, searchParams }: RouteProps<"subject">) {
  const { cluster, subject } = await namesIn(params);
  const { version } = await createLoader(subjectParams)(searchParams);
  return (
    <Preload reads={[subjectRead(cluster, subject, version)]}>
      <SubjectPage name={subject} />
    </Preload>
  );
}
