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
  ACCESS_ENDED: [403, "Your access changed while this was running, so it was stopped."],
} as const;

export const ACCOUNT_ERRORS = {
  ...DENIALS,
  UNAUTHORIZED: [401, "Sign in, or send an API token as Authorization: Bearer."],
  WRONG_CREDENTIALS: [401, "The user name or the password is wrong."],
  WRONG_PASSWORD: [403, "The current password is wrong."],
  TOO_MANY_ATTEMPTS: [429, "Too many attempts. Try again in {seconds} s."],
} as const;
