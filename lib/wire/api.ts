import {
  type DecodedOf,
  type DecodedStruct,
  defineMessage,
  type Fields,
  type InputOf,
  type InputStruct,
  type Message,
  type Versions,
} from "./codec";

/** One of Kafka's request types, in every version that Kafka 4 accepts. */
export interface Api {
  key: number;
  versions: Versions;
  request: Message;
  response: Message;
}

export type RequestOf<A extends Api> = DecodedOf<A["request"]>;
export type ResponseOf<A extends Api> = DecodedOf<A["response"]>;
export type RequestInput<A extends Api> = InputOf<A["request"]>;
export type ResponseInput<A extends Api> = InputOf<A["response"]>;

interface ApiOf<Request, Response> extends Api {
  request: Message<DecodedStruct<Request>, InputStruct<Request>>;
  response: Message<DecodedStruct<Response>, InputStruct<Response>>;
}

/** Field order is wire order. */
export function defineApi<Request extends Fields, Response extends Fields>(definition: {
  key: number;
  versions: Versions;
  request: Request;
  response: Response;
}): ApiOf<Request, Response> {
  const { key, versions, request, response } = definition;
  return {
    key,
    versions,
    request: defineMessage(versions, request),
    response: defineMessage(versions, response),
  };
}
