import { createRequire } from "node:module";
import pTimeout from "p-timeout";
import type { Token } from "./login";
import type { SecuritySettings } from "./settings";

const TIMEOUT_MS = 10_000;
/** For a server that does not say how long its token lasts. */
const ASSUMED_LIFETIME_SECONDS = 60;

/** OAuth's client credentials grant (RFC 6749, section 4.4). */
export async function oauthToken(settings: SecuritySettings): Promise<Token> {
  const { tokenUrl = "", clientId = "", clientSecret = "", scope } = settings;
  const endpoint = `the token endpoint ${new URL(tokenUrl).host}`;
  const response = await fetch(tokenUrl, {
    method: "POST",
    headers: { authorization: `Basic ${btoa([clientId, clientSecret].map(encodeURIComponent).join(":"))}` },
    body: new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) }),
    // The secret goes only to the address that it was typed for.
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    throw new Error(`${endpoint} cannot be reached (${error.cause?.code ?? error.message})`);
  });
  const answer: Record<string, unknown> = Object(await response.json().catch(() => null));
  if (!response.ok || typeof answer.access_token !== "string") {
    // Only the error's code: its description may repeat the secret.
    const code = /^[a-z_]{1,40}$/.exec(String(answer.error ?? ""))?.[0] ?? "no token";
    throw new Error(`${endpoint} answered ${response.status} with ${code}`);
  }
  const seconds = Number(answer.expires_in) || ASSUMED_LIFETIME_SECONDS;
  return { value: answer.access_token, lifetimeMs: seconds * 1000 };
}

/** Amazon MSK takes a signed request as its bearer token. */
export async function mskToken(settings: SecuritySettings, region: string): Promise<Token> {
  const { awsAccessKeyId: accessKeyId, awsSecretAccessKey: secretAccessKey = "" } = settings;
  const { awsSessionToken: sessionToken, awsProfile: awsProfileName, awsRoleArn } = settings;
  // The AWS libraries are large, and few clusters need them.
  const signer: typeof import("aws-msk-iam-sasl-signer-js") = createRequire(import.meta.url)(
    "aws-msk-iam-sasl-signer-js",
  );

  function sign() {
    if (awsRoleArn) return signer.generateAuthTokenFromRole({ region, awsRoleArn });
    if (awsProfileName) return signer.generateAuthTokenFromProfile({ region, awsProfileName });
    if (!accessKeyId) return signer.generateAuthToken({ region });
    const awsCredentialsProvider = async () => ({ accessKeyId, secretAccessKey, sessionToken });
    return signer.generateAuthTokenFromCredentialsProvider({ region, awsCredentialsProvider });
  }

  const { token, expiryTime } = await pTimeout(sign(), { milliseconds: TIMEOUT_MS }).catch((error) => {
    throw new Error(`there are no AWS credentials to sign with (${error.message})`);
  });
  return { value: token, lifetimeMs: expiryTime - Date.now() };
}
