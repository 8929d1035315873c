import { Preload } from "@/components/data/preload";
import { progressRead } from "@/components/reassignments/reads";
import { ReassignmentsPage } from "@/components/reassignments/reassignments-page";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Reassignments({ params }: RouteProps) {
  const { cluster } = await namesIn(params);
  return (
    <Preload reads={[progressRead(cluster)]}>
      <ReassignmentsPage />
    </Preload>
  );
}
