import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";

export default function WithShell({ children }: { children: ReactNode }) {
  return <Shell>{children}</Shell>;
}
