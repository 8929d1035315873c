import { bearerTokenOf, identify } from "@/lib/auth/identify";
import { callerNameOf } from "@/lib/auth/tokens";
import { refusal } from "@/lib/contract/errors";
import { AuditTrail } from "../audit";
import type { Context, Services } from "../context";

const META = { resource: "token", audit: { action: "auth.token" } } as const;

/** The context of a request. A refused token is audited, up to a limit that keeps strangers from filling the log. */
export async function contextOf(services: Services, request: Headers, address: string): Promise<Context> {
  const context = { services, address, actor: await identify(services.credentials, request) };
  const secret = bearerTokenOf(request);
  if (!context.actor && secret && services.signInLimiter.count("token", address)) {
    // It is still known if it has expired, or its owner is disabled.
    const token = await services.tokens.findBySecret(secret);
    const trail = new AuditTrail({ ...context, actor: token && { name: callerNameOf(token) } }, META, [], {
      token: token?.id,
    });
    await trail.begin();
    await trail.end(refusal("UNAUTHORIZED"));
  }
  return context;
}
