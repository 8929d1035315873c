import { returnPath } from "@/components/account/return-path";
import { SignInForm } from "@/components/account/sign-in-form";
import type { RouteProps } from "@/components/shell/paths";

export default async function SignIn({ searchParams }: Pick<RouteProps, "searchParams">) {
  return <SignInForm next={returnPath((await searchParams).next)} />;
}
