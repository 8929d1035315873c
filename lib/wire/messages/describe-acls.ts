import { defineApi } from "../api";
import { array, int8, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Lists the ACLs that match a filter. */
export const DescribeAcls = defineApi({
  key: 29,
  versions: { min: 1, max: 3, flexibleFrom: 2 },
  request: {
    resourceTypeFilter: int8,
    resourceNameFilter: nullable(string),
    patternTypeFilter: withDefault(3, int8),
    principalFilter: nullable(string),
    hostFilter: nullable(string),
    operation: int8,
    permissionType: int8,
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    errorMessage: nullable(string),
    resources: array(
      struct({
        resourceType: int8,
        resourceName: string,
        patternType: withDefault(3, int8),
        acls: array(struct({ principal: string, host: string, operation: int8, permissionType: int8 })),
      }),
    ),
  },
});
