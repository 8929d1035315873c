import which from "which";

/** The system's Chromium, or else Playwright's own. */
export const LAUNCH_OPTIONS = { executablePath: which.sync("chromium", { nothrow: true }) ?? undefined };
