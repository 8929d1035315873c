import type { Address } from "../config/listeners";
import { type Authorizer, type Identity, Rights } from "../security/authorizer";
import type { Credentials } from "../security/credentials";
import { SaslSession } from "../security/sasl";

/** What a connection knows of the listener that it came through. */
export interface Endpoint {
  name: string;
  advertised: Address;
  /** Set where the listener asks for SASL. */
  credentials?: Credentials;
}

/** Who is on the other end of a connection. */
export class Session implements Identity {
  readonly sasl?: SaslSession;
  readonly rights: Rights;
  /** On the monotonic clock: when it must have authenticated again. */
  expiresAtMs = Number.POSITIVE_INFINITY;
  /** Lets the one request that is waiting give up. */
  onClose?: () => void;
  private readonly certificatePrincipal: string;

  constructor(
    readonly endpoint: Endpoint,
    readonly host: string,
    authorizer: Authorizer,
    certificateName = "ANONYMOUS",
  ) {
    this.certificatePrincipal = `User:${certificateName}`;
    this.sasl = endpoint.credentials && new SaslSession(endpoint.credentials);
    this.rights = new Rights(authorizer, this);
  }

  get principal(): string {
    return this.sasl?.user === undefined ? this.certificatePrincipal : `User:${this.sasl.user}`;
  }

  get isAuthenticated(): boolean {
    return !this.sasl || (this.sasl.user !== undefined && !this.sasl.mechanism);
  }
}
