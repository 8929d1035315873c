// The build replaces this module with its value: making the schemas would take longer than the rest of a command.
import { minifyContractRouter } from "@orpc/contract";
import { type Contract, contract } from "@/lib/contract";
import { inputSchemaOf, isForBrowsers, type JsonSchema, OPERATIONS } from "@/lib/contract/table";

export default {
  routes: minifyContractRouter(contract) as Contract,
  operations: OPERATIONS.filter((operation) => !isForBrowsers(operation)).map((operation) => {
    const { subject, verb, method, summary, parameters, gives, meta } = operation;
    const fields: Record<string, JsonSchema> = Object(inputSchemaOf(operation).properties);
    return { subject, verb, method, summary, parameters, gives, resource: meta.resource, fields };
  }),
};
