import { StandardLink } from "@orpc/client/standard";
import {
  StandardBracketNotationSerializer,
  StandardOpenAPIJsonSerializer,
  StandardOpenAPISerializer,
  StandardOpenapiLinkCodec,
} from "@orpc/openapi-client/standard";
import { API_PREFIX } from "@/lib/contract/paths";
import { ROUTES } from "./operations";
import { transport } from "./transport";

/** Asking whether an answer is a form would load all of fetch, which is a tenth of a command's time. */
class FormlessSerializer extends StandardOpenAPISerializer {
  override deserialize(answer: unknown) {
    return Symbol.asyncIterator in Object(answer) ? super.deserialize(answer) : answer;
  }
}

export function linkTo(origin: string, token: string) {
  const serializer = new FormlessSerializer(
    new StandardOpenAPIJsonSerializer(),
    new StandardBracketNotationSerializer(),
  );
  const options = { url: origin + API_PREFIX, headers: { authorization: `Bearer ${token}` } };
  return new StandardLink(new StandardOpenapiLinkCodec(ROUTES, serializer, options), transport);
}
