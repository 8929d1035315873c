import type { Router } from "@orpc/server";
import type { Contract } from "@/lib/contract";
import { auth } from "./auth";
import type { Context } from "./context";
import { history } from "./history";

export const router = {
  auth,
  history,
} satisfies Router<Contract, Context>;
