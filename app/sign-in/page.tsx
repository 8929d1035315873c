import { returnPath } from "@/components/account/return-path";
import { SignInForm } from "@/components/account/sign-in-form";
import type { RouteProps } from "@/components/shell/paths";
import { serverApi } from "@/lib/contract/server-api";

export default async function SignIn({ searchParams }: Pick<RouteProps, "searchParams">) {
  const methods = await (await serverApi()).auth.methods({});
  return <SignInForm next={returnPath((await searchParams).next)} {...methods} />;
}
