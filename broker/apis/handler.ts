import type { Api, RequestOf, ResponseInput } from "@/lib/wire/api";
import type { Broker } from "../broker";
import type { Session } from "../network/session";
import type { Rights } from "../security/authorizer";

/** How a handler can steer its connection. */
export interface Flow {
  /** No later request starts until the promise has settled. */
  hold(until: Promise<unknown>): void;
  pause(delayMs: number): void;
  /** Tells a handler that is not pipelined when its reply's memory is free again. */
  afterReply(onWritten: () => void): void;
  endAfterReplies(): void;
}

/** One request's circumstances. */
export interface Call {
  version: number;
  clientId: string;
  clientHost: string;
  frameBytes: number;
  session: Session;
  rights: Rights;
  flow: Flow;
}

export interface Handler {
  api: Api;
  /** Its effects are in order once it returns, so the next request may start while its reply waits for the disk. */
  isPipelined: boolean;
  handle(request: never, broker: Broker, call: Call): unknown;
}

/** Undefined sends no reply. */
type Reply<A extends Api> = ResponseInput<A> | undefined;

export function defineHandler<A extends Api>(
  api: A,
  handle: (request: RequestOf<A>, broker: Broker, call: Call) => Reply<A> | Promise<Reply<A>>,
  { isPipelined = false } = {},
): Handler {
  return { api, handle, isPipelined };
}
