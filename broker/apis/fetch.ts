import { ErrorCode } from "@/lib/wire/errors";
import { Fetch } from "@/lib/wire/messages";
import type { Broker } from "../broker";
import { Fetcher } from "../fetch/fetcher";
import type { FetchRequest, FetchSession } from "../fetch/sessions";
import { outcomeOf } from "../refusal";
import { type Call, defineHandler } from "./handler";
import { liveNodes } from "./nodes";

const FIRST_VERSION_WITH_TOPIC_IDS = 13;

/** Answers as soon as `minBytes` are there or a partition fails, and otherwise after `maxWaitMs`. */
export const fetch = defineHandler(Fetch, (request, broker, call) => {
  let session: FetchSession;
  try {
    session = broker.fetchSessions.sessionFor(request, call.version >= FIRST_VERSION_WITH_TOPIC_IDS);
  } catch (error) {
    return { errorCode: outcomeOf(error).errorCode, responses: [] };
  }
  const fetcher = new Fetcher(request, session, broker, call);
  if (fetcher.look() || request.maxWaitMs <= 0) return answer(request, fetcher, session, broker, call);

  return (async () => {
    let isOver = false;
    let resume = () => {};
    const end = () => {
      isOver = true;
      resume();
    };
    const cancelTimer = broker.host.clock.after(request.maxWaitMs, end);
    call.session.onClose = end;
    session.wake = () => resume();
    try {
      do {
        await new Promise<void>((resolve) => {
          resume = resolve;
        });
      } while (!fetcher.look() && !isOver);
      return answer(request, fetcher, session, broker, call);
    } finally {
      cancelTimer();
      session.wake = call.session.onClose = undefined;
    }
  })();
});

function answer(request: FetchRequest, fetcher: Fetcher, session: FetchSession, broker: Broker, call: Call) {
  const { quotas, configs } = broker;
  const { principal } = call.session;
  const burstBytes = quotas.burstBytes("consumer_byte_rate", principal, call.clientId);
  const responses = fetcher.read(Math.min(request.maxBytes, configs.number("fetch.max.bytes"), burstBytes));
  if (fetcher.borrowed.length > 0) call.flow.afterReply(() => broker.buffers.giveBack(fetcher.borrowed));
  if (session.id === 0) session.release();
  const throttleTimeMs = quotas.charge("consumer_byte_rate", principal, call.clientId, fetcher.recordBytes);
  call.flow.pause(throttleTimeMs);
  const namesLeader = responses.some(({ partitions }) =>
    partitions.some(({ currentLeader }) => currentLeader),
  );
  const nodeEndpoints = namesLeader ? liveNodes(broker, call) : undefined;
  return { throttleTimeMs, errorCode: ErrorCode.None, sessionId: session.id, responses, nodeEndpoints };
}
