import { poll } from "@/e2e/support/poll";
import { RawConnection } from "@/e2e/support/raw-connection";
import type { Api, RequestInput, ResponseOf } from "@/lib/wire/api";
import { decodeResponse } from "@/lib/wire/frames";
import * as messages from "@/lib/wire/messages";
import type { Side } from "./sides";

export const API_NAMES = new Map<Api, string>(Object.entries(messages).map(([name, api]) => [api, name]));

const CHANGES_METADATA = /^(Create|Alter|IncrementalAlter|DeleteTopics|DeleteAcls)/;
const MAY_END_TRANSACTION = /^(EndTxn|InitProducerId)$/;

export const CLOSED = "the connection was closed";

export interface Step {
  api?: Api;
  version?: number;
  request: unknown;
  answer?: unknown;
}

export interface SendOptions<Response> {
  version?: number;
  /** Narrows the answer to what this scenario made, where it also lists what others did. */
  view?: (response: Response) => unknown;
}

/** What all the connections of one scenario share, on one side. */
export interface Run {
  side: Side;
  prefix: string;
  versions: Map<Api, number>;
  transcript: Step[];
  connections: RawConnection[];
}

/** A scenario's connection to one side. What `send` and `note` see is compared with the other side. */
export class Session {
  private current?: RawConnection;

  constructor(
    private readonly run: Run,
    private readonly port = run.side.port,
    private readonly clientId: string | null = "differential",
  ) {}

  /** Opens again after the broker has closed it. */
  get connection() {
    if (!this.current || this.current.closed) {
      this.current = new RawConnection(this.port, this.clientId);
      this.run.connections.push(this.current);
    }
    return this.current;
  }

  /** A name that is the same on both sides and that no other scenario uses. */
  name = (suffix: string) => `${this.run.prefix}.${suffix}`;
  owns = (name: string | null) => name?.startsWith(`${this.run.prefix}.`);
  versionOf = (api: Api) => this.run.versions.get(api) ?? api.versions.max;
  another = (clientId = this.clientId) => new Session(this.run, this.run.side.port, clientId);
  onLoginListener = () => new Session(this.run, this.run.side.loginPort, this.clientId);
  settle = () => this.run.side.settle();
  restartBroker = () => this.run.side.restart();

  note(what: string, answer: unknown) {
    this.run.transcript.push({ request: what, answer });
  }

  /** Resolves to undefined if the broker closes the connection. */
  async send<A extends Api>(api: A, request: RequestInput<A>, options: SendOptions<ResponseOf<A>> = {}) {
    const { version = this.versionOf(api), view = (whole) => whole } = options;
    const step: Step = { api, version, request };
    this.run.transcript.push(step);
    const frame = await this.connection.exchange(this.connection.encode(api, version, request));
    const response = frame && decodeResponse(api, version, frame);
    step.answer = response ? view(response) : CLOSED;
    await this.awaitEffects(api);
    return response as ResponseOf<A>;
  }

  /** Sends bytes that need not be a request, and notes whether the broker hangs up. */
  async sendBytes(what: string, bytes: Buffer) {
    this.note(what, (await this.connection.exchange(bytes)) ? "answered" : CLOSED);
  }

  /** Asks, off the record, until the answer is accepted. */
  until<A extends Api>(api: A, request: RequestInput<A>, accept: (response: ResponseOf<A>) => unknown) {
    return poll(() => this.connection.send(api, request), accept);
  }

  private async awaitEffects(api: Api) {
    const name = API_NAMES.get(api) as string;
    if (CHANGES_METADATA.test(name)) await this.settle();
    if (MAY_END_TRANSACTION.test(name)) {
      const ending = {
        stateFilters: ["PrepareCommit", "PrepareAbort", "PrepareEpochFence"],
        producerIdFilters: [],
      };
      const observer = this.another();
      await observer.until(messages.ListTransactions, ending, (list) => list.transactionStates.length === 0);
      observer.connection.close();
    }
  }
}
