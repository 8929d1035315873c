import { Preload } from "@/components/data/preload";
import { QuorumPage } from "@/components/health/quorum-page";
import { quorumRead } from "@/components/health/reads";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Quorum({ params }: RouteProps) {
  const { cluster } = await namesIn(params);
  return (
    <Preload reads={[quorumRead(cluster)]}>
      <QuorumPage />
    </Preload>
  );
}
