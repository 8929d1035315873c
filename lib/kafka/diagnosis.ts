import type { ConnectionProblem } from "./errors";

/** How far a connection has come. At `greeted` the broker has told its versions, and nothing else yet. */
export type Stage = "connecting" | "handshaking" | "connected" | "logging-in" | "greeted" | "working";

export interface Diagnosis {
  problem: ConnectionProblem;
  reason?: string;
}

const SOCKET_PROBLEMS: Record<string, ConnectionProblem> = {
  ENOTFOUND: "unknown-host",
  EAI_AGAIN: "unknown-host",
  ECONNREFUSED: "refused",
  ETIMEDOUT: "timeout",
  ECONNRESET: "closed",
  EPIPE: "closed",
};

const WANTS_CERTIFICATE = "it wants a client certificate that it trusts. Check the key store";
const NOT_TLS = "it did not answer the handshake. Check that this listener uses TLS";

function tlsReason({ code = "", message, reason }: NodeJS.ErrnoException & { reason?: string }): string {
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") return `its certificate is for another host. ${reason}`;
  if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(code)) {
    return "its certificate is not trusted. Put its authority's certificate in the trust store";
  }
  if (/ALERT_.*(CERTIFICATE|UNKNOWN_CA)/.test(code)) return WANTS_CERTIFICATE;
  return code === "ERR_SSL_WRONG_VERSION_NUMBER" ? NOT_TLS : (reason ?? message);
}

/** Kafka meets a client with the wrong security by hanging up, so the moment at which it does names the cause. */
export function diagnoseClose(stage: Stage, usesTls: boolean): Diagnosis {
  if (stage === "handshaking") return { problem: "tls", reason: NOT_TLS };
  if (stage === "connected" && usesTls) {
    return { problem: "tls", reason: `it hung up after the handshake. Perhaps ${WANTS_CERTIFICATE}` };
  }
  if (stage === "logging-in") return { problem: "sasl", reason: "it hung up during the login" };
  return { problem: stage === "greeted" ? "sasl-expected" : "closed" };
}

export function diagnoseError(error: NodeJS.ErrnoException, stage: Stage, usesTls: boolean): Diagnosis {
  const problem = SOCKET_PROBLEMS[error.code ?? ""];
  if (problem === "closed") return diagnoseClose(stage, usesTls);
  if (problem) return { problem };
  const isTls = stage === "handshaking" || error.code?.startsWith("ERR_SSL_");
  return isTls ? { problem: "tls", reason: tlsReason(error) } : { problem: "failed" };
}

/** A TLS listener answers plain text with an alert record. */
export const isTlsAlert = (bytes: Buffer) => bytes[0] === 0x15 && bytes[1] === 0x03;
