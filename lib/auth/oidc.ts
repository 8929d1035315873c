import * as client from "openid-client";
import { refusal } from "@/lib/contract/errors";
import type { Identity } from "./directory-users";
import type { Sealer } from "./sealer";

const ATTEMPT_MS = 600_000;
const TIMEOUT_SECONDS = 10;

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  scopes: string | undefined;
  groupsClaim: string;
  redirectUri: string;
}

interface Attempt {
  pkceCodeVerifier: string;
  expectedState: string;
  expectedNonce: string;
  expiresAt: number;
}

/** A claim's own name may hold dots, as a URL does. Otherwise they lead inwards, as in `realm_access.roles`. */
function claimAt(claims: object, name: string): unknown {
  const inside = (value: unknown, key: string) =>
    Object.hasOwn(Object(value), key) ? Object(value)[key] : undefined;
  return inside(claims, name) ?? name.split(".").reduce(inside, claims);
}

/** The authorization code flow with PKCE. */
export class Oidc {
  #discovery: Promise<client.Configuration> | undefined;

  constructor(
    private readonly settings: OidcSettings,
    private readonly sealer: Sealer,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** The browser keeps `attempt` and brings it back, which ties the provider's answer to that browser. */
  async start() {
    const configuration = await this.#configuration();
    const attempt: Attempt = {
      pkceCodeVerifier: client.randomPKCECodeVerifier(),
      expectedState: client.randomState(),
      expectedNonce: client.randomNonce(),
      expiresAt: Date.now() + ATTEMPT_MS,
    };
    const offersGroups = configuration.serverMetadata().scopes_supported?.includes("groups");
    const url = client.buildAuthorizationUrl(configuration, {
      redirect_uri: this.settings.redirectUri,
      scope: this.settings.scopes ?? `openid profile email${offersGroups ? " groups" : ""}`,
      code_challenge: await client.calculatePKCECodeChallenge(attempt.pkceCodeVerifier),
      code_challenge_method: "S256",
      state: attempt.expectedState,
      nonce: attempt.expectedNonce,
    });
    return { url: url.href, attempt: this.sealer.seal(JSON.stringify(attempt)) };
  }

  async finish(attempt: string, query: string): Promise<Identity> {
    const { expiresAt, ...checks } = this.#open(attempt);
    if (!(expiresAt > Date.now())) throw refusal("OIDC_FAILED", { detail: "it took too long. Start again." });
    const configuration = await this.#configuration();
    const answer = Object.assign(new URL(this.settings.redirectUri), { search: query });
    try {
      const tokens = await client.authorizationCodeGrant(configuration, answer, checks);
      let claims = tokens.claims() as client.IDToken;
      const { groupsClaim } = this.settings;
      const complete =
        claimAt(claims, groupsClaim) !== undefined && (claims.preferred_username ?? claims.email);
      if (!complete && configuration.serverMetadata().userinfo_endpoint) {
        const more = await client.fetchUserInfo(configuration, tokens.access_token, claims.sub);
        claims = { ...more, ...claims };
      }
      return {
        source: "oidc",
        id: `${claims.iss} ${claims.sub}`,
        name: String(claims.preferred_username ?? claims.email ?? claims.sub),
        memberships: [claimAt(claims, groupsClaim)].flat().filter((group) => typeof group === "string"),
      };
    } catch (error) {
      // The error's own fields hold the answer, with its code or tokens, so only its words go on.
      const { error: code, message, cause } = error as client.AuthorizationResponseError;
      const detail = code
        ? `the provider answered ${code}.`
        : `${cause instanceof Error ? cause.message : message}.`;
      throw refusal("OIDC_FAILED", { detail: detail.slice(0, 300) });
    }
  }

  #open(attempt: string): Attempt {
    try {
      return JSON.parse(this.sealer.open(attempt));
    } catch {
      throw refusal("OIDC_FAILED", { detail: "it was not started in this browser tab. Start again." });
    }
  }

  /** On first use, so that Osprey starts while the provider is down. */
  #configuration() {
    const { issuer, clientId, clientSecret } = this.settings;
    // The settings allow http only on loopback.
    const execute = issuer.startsWith("http:") ? [client.allowInsecureRequests] : [];
    const authenticate: client.ClientAuth = (server, ...rest) => {
      if (!clientSecret) return client.None()(server, ...rest);
      const takesBasic =
        server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
      return (takesBasic ? client.ClientSecretBasic : client.ClientSecretPost)(clientSecret)(server, ...rest);
    };
    this.#discovery ??= client
      .discovery(new URL(issuer), clientId, undefined, authenticate, { execute, timeout: TIMEOUT_SECONDS })
      .catch((error) => {
        this.#discovery = undefined;
        this.onError(error);
        throw refusal("DIRECTORY_UNAVAILABLE");
      });
    return this.#discovery;
  }
}
