"use client";

import { useParams } from "next/navigation";
import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { clustersRead, sessionRead } from "@/components/data/read";
import { SampleInterval, useLive } from "@/components/data/use-live";
import type { Session } from "@/lib/contract/auth";
import type { ClusterSummary } from "@/lib/contract/clusters";
import { pathsOf } from "@/lib/contract/paths";

const SESSION_POLL_MS = 5_000;

interface Workspace {
  session: Session;
  clusters: ClusterSummary[];
  /** The one in the address or, on a page that belongs to none, the last one visited. */
  cluster: ClusterSummary | undefined;
  ospreyAnswers: boolean;
}

const WorkspaceContext = createContext<Workspace | null>(null);
const ClusterNameContext = createContext("");

/** Who is signed in, and which cluster they are looking at. */
export function WorkspaceProvider({ children }: { children: ReactNode }) {
  const sessionQuery = useLive(sessionRead, SESSION_POLL_MS);
  const clustersQuery = useLive(clustersRead);
  const clusters = clustersQuery.data?.items ?? [];

  const inAddress = useParams<{ cluster?: string }>().cluster;
  const [visited, setVisited] = useState(inAddress);
  if (inAddress && inAddress !== visited) setVisited(inAddress);
  const cluster = clusters.find(({ name }) => name === decodeURIComponent(visited ?? "")) ?? clusters[0];

  return (
    <Loaded query={sessionQuery}>
      {(session) => (
        <WorkspaceContext value={{ session, clusters, cluster, ospreyAnswers: !clustersQuery.isError }}>
          <ClusterNameContext value={inAddress ? decodeURIComponent(inAddress) : (cluster?.name ?? "")}>
            <SampleInterval value={cluster?.sampleIntervalMs ?? Number.POSITIVE_INFINITY}>
              {children}
            </SampleInterval>
          </ClusterNameContext>
        </WorkspaceContext>
      )}
    </Loaded>
  );
}

export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error("useWorkspace needs a WorkspaceProvider above it.");
  return workspace;
}

/** Apart from the workspace, which changes with every sample, so that pages and links need not render again. */
export const useClusterName = () => use(ClusterNameContext);

export function usePaths() {
  const cluster = useClusterName();
  return useMemo(() => pathsOf(cluster), [cluster]);
}
