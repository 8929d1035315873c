import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { freePort } from "./network";

const CLIENT = { client_id: "osprey", client_secret: "the client's secret" };

/**
 * An OpenID provider. Its sign-in page is a link for each account, and one to refuse: the library's own pages
 * load a font from the internet. `groups` is read at each sign-in.
 */
export async function startOidcProvider(redirectUri: string, groups: Record<string, string[]>) {
  const port = await freePort();
  // Another site than Osprey's 127.0.0.1, as a real provider is.
  const issuer = `http://localhost:${port}`;
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [redirectUri] }],
    claims: { openid: ["sub"], profile: ["preferred_username"], email: ["email"], groups: ["groups"] },
    cookies: { keys: ["a key for tests"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, accountId) => ({
      accountId,
      claims: () => ({ sub: accountId, preferred_username: accountId, groups: groups[accountId] }),
    }),
  });
  const answer = provider.callback();

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url as string, issuer);
    if (!pathname.startsWith("/interaction/")) return answer(request, response);
    const accountId = searchParams.get("as");
    if (accountId === null) {
      const links = [...Object.keys(groups), "nobody"].map((name) => `<a href="?as=${name}">${name}</a>`);
      return response.setHeader("content-type", "text/html").end(links.join(" "));
    }
    if (!groups[accountId])
      return provider.interactionFinished(request, response, { error: "access_denied" });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope("openid profile email groups");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  return {
    args: ["--oidc-issuer", issuer, "--oidc-client-id", CLIENT.client_id],
    env: { OSPREY_OIDC_CLIENT_SECRET: CLIENT.client_secret },
    stop: () => server.close().closeAllConnections(),
  };
}
