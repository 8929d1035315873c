import { ErrorCode } from "@/lib/wire/errors";
import { DescribeUserScramCredentials } from "@/lib/wire/messages";
import { attempt, Refusal } from "../refusal";
import { groupBy, repeated } from "../system/maps";
import { defineHandler } from "./handler";

/** Without names it lists every user that an admin added. Users of the JAAS settings are not among them. */
export const describeUserScramCredentials = defineHandler(
  DescribeUserScramCredentials,
  ({ users }, { metadata }, { rights }) => {
    const byUser = groupBy(metadata.scram.values(), ({ user }) => user);
    const asked = users?.map(({ name }) => name) ?? [];
    const namedTwice = repeated(asked);
    const access = attempt(() => rights.demand("Describe", "Cluster"));
    const describe = (user: string) => {
      rights.demand("Describe", "Cluster");
      if (namedTwice.has(user)) throw new Refusal(ErrorCode.DuplicateResource, `${user} is named twice`);
      const credentialInfos = byUser.get(user);
      if (!credentialInfos) throw new Refusal(ErrorCode.ResourceNotFound, `${user} has no SCRAM credential`);
      return { credentialInfos };
    };
    const names = new Set(asked.length > 0 || access.errorCode !== ErrorCode.None ? asked : byUser.keys());
    return {
      ...access,
      results: Array.from(names, (user) => ({ user, credentialInfos: [], ...attempt(() => describe(user)) })),
    };
  },
);
