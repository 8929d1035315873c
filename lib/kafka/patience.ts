import { setTimeout as delay } from "node:timers/promises";
import { ErrorCode } from "@/lib/wire/errors";
import { hasCode, unanswered } from "./errors";

const POLL_MS = 20;
const SPREAD_POLLS = 100;
const RETRY_MS = 100;
const RETRIES = 100;

/**
 * Waits until a change shows, as the controller answers before the brokers have heard of it.
 * The change has happened either way, so this gives up quietly.
 */
export async function untilVisible(isVisible: () => Promise<boolean>): Promise<void> {
  for (let poll = 0; poll < SPREAD_POLLS; poll++) {
    if ((await isVisible().catch(unanswered)) !== false) return;
    await delay(POLL_MS);
  }
}

const COORDINATOR_MOVING = [
  ErrorCode.CoordinatorNotAvailable,
  ErrorCode.CoordinatorLoadInProgress,
  ErrorCode.NotCoordinator,
];

/** Calls again while a coordinator is being elected or is loading. */
export async function whileCoordinatorMoves<Result>(call: () => Promise<Result>): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (attempt === RETRIES || !hasCode(error, ...COORDINATOR_MOVING)) throw error;
      await delay(RETRY_MS);
    }
  }
}
