import { createLoader } from "nuqs/server";
import { Preload } from "@/components/data/preload";
import type { RouteProps } from "@/components/shell/paths";
import { tokenListParams, tokensRead } from "@/components/users/reads";
import { TokensPage } from "@/components/users/tokens-page";

export default async function Tokens({ searchParams }: RouteProps) {
  const state = await createLoader(tokenListParams)(searchParams);
  return (
    <Preload reads={[tokensRead(state)]}>
      <TokensPage />
    </Preload>
  );
}
