import { ErrorCode } from "@/lib/wire/errors";
import { DescribeClientQuotas } from "@/lib/wire/messages";
import type { Quota } from "../controller/metadata";
import { attempt, Refusal } from "../refusal";
import { defineHandler } from "./handler";
import { checkEntityTypes } from "./quota-entities";

const MatchType = { Exact: 0, Default: 1, Any: 2 };

/** A strict filter leaves out the entities that have more parts than it names. */
export const describeClientQuotas = defineHandler(
  DescribeClientQuotas,
  ({ components, strict }, { metadata }, { rights }) =>
    attempt(() => {
      rights.demand("DescribeConfigs", "Cluster");
      checkEntityTypes(components, ErrorCode.UnsupportedVersion);
      for (const { matchType, match } of components) {
        if (
          !Object.values(MatchType).includes(matchType) ||
          (matchType === MatchType.Exact) !== (match !== null)
        ) {
          throw new Refusal(ErrorCode.InvalidRequest, "Only an exact match takes a name, and it needs one");
        }
      }
      const matches = ({ entity }: Quota) =>
        (!strict || entity.length === components.length) &&
        components.every(({ entityType, matchType, match }) =>
          entity.some(
            (part) =>
              part.entityType === entityType && (matchType === MatchType.Any || part.entityName === match),
          ),
        );
      const entries = [...metadata.quota.values()].filter(matches).map(({ entity, values }) => ({
        entity,
        values: Object.entries(values).map(([key, value]) => ({ key, value })),
      }));
      return { entries };
    }),
);
