export const ACCOUNT_ERRORS = {
  UNAUTHORIZED: [401, "Sign in, or send an API token as Authorization: Bearer."],
  WRONG_CREDENTIALS: [401, "The user name or the password is wrong."],
  WRONG_PASSWORD: [403, "The current password is wrong."],
  FORBIDDEN: [403, "This needs the {role} role."],
  SESSION_REQUIRED: [403, "This needs a signed-in user, not an API token."],
  TOO_MANY_ATTEMPTS: [429, "Too many attempts. Try again in {seconds} s."],
} as const;
