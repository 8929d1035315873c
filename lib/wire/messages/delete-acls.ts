import { defineApi } from "../api";
import { array, int8, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Removes the ACLs that match each filter, and returns them. */
export const DeleteAcls = defineApi({
  key: 31,
  versions: { min: 1, max: 3, flexibleFrom: 2 },
  request: {
    filters: array(
      struct({
        resourceTypeFilter: int8,
        resourceNameFilter: nullable(string),
        patternTypeFilter: withDefault(3, int8),
        principalFilter: nullable(string),
        hostFilter: nullable(string),
        operation: int8,
        permissionType: int8,
      }),
    ),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    filterResults: array(
      struct({
        errorCode: int16,
        errorMessage: nullable(string),
        matchingAcls: array(
          struct({
            errorCode: int16,
            errorMessage: nullable(string),
            resourceType: int8,
            resourceName: string,
            patternType: withDefault(3, int8),
            principal: string,
            host: string,
            operation: int8,
            permissionType: int8,
          }),
        ),
      }),
    ),
  },
});
