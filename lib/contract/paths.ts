export const API_PREFIX = "/api/v1";

/** The only page that answers without a session. Others redirect to it, with `?next=` set to their path. */
export const SIGN_IN_PATH = "/sign-in";
