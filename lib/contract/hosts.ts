/** Where a group's members run, for a sentence. Empty when it has none. */
export const hostsOf = (members: readonly { host: string }[]) =>
  [...new Set(members.map(({ host }) => host))].sort().join(", ");
