import { createLoader } from "nuqs/server";
import { Preload } from "@/components/data/preload";
import type { RouteProps } from "@/components/shell/paths";
import { mappingsRead, methodsRead, userListParams, usersRead } from "@/components/users/reads";
import { UsersPage } from "@/components/users/users-page";

export default async function Users({ searchParams }: RouteProps) {
  const state = await createLoader(userListParams)(searchParams);
  return (
    <Preload reads={[usersRead(state), mappingsRead, methodsRead]}>
      <UsersPage />
    </Preload>
  );
}
