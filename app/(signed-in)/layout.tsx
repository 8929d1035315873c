import type { ReactNode } from "react";
import { Preload } from "@/components/data/preload";
import { alertSummaryRead, clustersRead, sessionRead } from "@/components/data/read";
import { WorkspaceProvider } from "@/components/shell/workspace";

export default function SignedIn({ children }: { children: ReactNode }) {
  return (
    <Preload reads={[sessionRead, clustersRead, alertSummaryRead]}>
      <WorkspaceProvider>{children}</WorkspaceProvider>
    </Preload>
  );
}
