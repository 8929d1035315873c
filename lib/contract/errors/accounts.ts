/** Refusals for lack of a right. Each leaves an audit entry. */
export const DENIALS = {
  FORBIDDEN: [403, "This needs the {role} role."],
  TOPIC_OUT_OF_SCOPE: [403, "This needs the {role} role on the topic {topic}."],
  GROUP_OUT_OF_SCOPE: [403, "This needs the {role} role on the group {group}."],
  CLUSTER_OUT_OF_SCOPE: [403, "This needs the {role} role on the cluster {cluster}."],
  WHOLE_CLUSTER_OUT_OF_SCOPE: [403, "This needs the {role} role on every topic and group of {cluster}."],
  OSPREY_OUT_OF_SCOPE: [403, "This needs the {role} role on every cluster, topic and group."],
  CONTENT_FORBIDDEN: [403, "This needs the permission to read message content."],
  TOPIC_CONTENT_FORBIDDEN: [403, "This needs the permission to read the message content of {topic}."],
  SESSION_REQUIRED: [403, "This needs a signed-in user, not an API token."],
  CONTENT_NOT_YOURS: [403, "Only someone who may read all message content can give access to it."],
  ACCESS_ENDED: [403, "Your access changed while this was running, so it was stopped."],
} as const;

/** Refusals of a sign-in or a token. */
export const REJECTIONS = {
  UNAUTHORIZED: [401, "Sign in, or send an API token as Authorization: Bearer."],
  WRONG_CREDENTIALS: [401, "The user name or the password is wrong."],
  WRONG_PASSWORD: [403, "The current password is wrong."],
  TOO_MANY_ATTEMPTS: [429, "Too many attempts. Try again in {seconds} s."],
  ACCOUNT_DISABLED: [403, "This account is disabled."],
  NO_ROLE: [403, "None of the groups of {user} has a role in Osprey. An administrator can map one."],
  ACCOUNT_CONFLICT: [409, "The name {user} belongs to another account."],
  OIDC_FAILED: [400, "Single sign-on failed: {detail}"],
} as const;

export const ACCOUNT_ERRORS = {
  ...DENIALS,
  ...REJECTIONS,
  OIDC_NOT_SET_UP: [404, "Single sign-on is not set up."],
  DIRECTORY_UNAVAILABLE: [503, "Osprey could not ask the directory. Its log has the cause."],
  UNUSABLE_USER_NAME: [400, "The directory calls you {user}, which Osprey cannot use as a name."],
  USER_NOT_FOUND: [404, "There is no user {user}."],
  USER_EXISTS: [409, "The user {user} exists already."],
  USER_IS_EXTERNAL: [409, "The password and the roles of {user} come from the directory."],
  LAST_ADMIN: [
    409,
    "This would leave nobody who can manage users. Make someone else an administrator first.",
  ],
  MAPPING_NOT_FOUND: [404, "The group {group} is not mapped."],
  TOKEN_NOT_FOUND: [404, "There is no such token."],
  TOO_MANY_TOKENS: [409, "A user can have {most} tokens. Revoke one first."],
  TOKEN_TOO_LONG: [400, "Your tokens can last at most {days} days."],
  AUDIT_EXPORT_TOO_LARGE: [400, "An export holds at most {most} entries. Choose a shorter time."],
} as const;
