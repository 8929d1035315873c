import { type ClusterSettings, SERVICES } from "@/lib/contract/cluster-settings";
import { refusal } from "@/lib/contract/errors";
import { HttpService, ServiceError } from "@/lib/kafka/http-service";
import { SchemaError } from "@/lib/schemas";

const LABELS = { schemaRegistry: "Schema Registry", connect: "Kafka Connect" };

/** Runs calls to a cluster's registry or to Connect, and turns their failure into a refusal that names the cause. */
export async function withService<Result>(name: keyof typeof LABELS, calls: () => Promise<Result>) {
  try {
    return await calls();
  } catch (error) {
    if (error instanceof SchemaError) throw refusal("INVALID_INPUT", { problem: error.message });
    if (!(error instanceof ServiceError)) throw error;
    const { status, message: detail } = error;
    const service = LABELS[name];
    if (status === 401 || status === 403) throw refusal("SERVICE_DENIED", { service, detail });
    if (status === 404) throw refusal("SERVICE_NOT_FOUND", { detail });
    if (status === 409) throw refusal("SERVICE_CONFLICT", { detail });
    throw refusal(status >= 400 && status < 500 ? "SERVICE_REFUSED" : "SERVICE_UNREACHABLE", {
      service,
      detail,
    });
  }
}

const PROBES = { schemaRegistry: "/subjects", connect: "/connectors" };

/** The services that are set and do not answer as they should. */
export async function checkServices(settings: ClusterSettings) {
  const outcomes = SERVICES.map(async (step) => {
    try {
      await HttpService.of(settings, step)?.get(PROBES[step]);
      return [];
    } catch (error) {
      return [{ step, address: settings[`${step}Url`] ?? "", detail: (error as Error).message }];
    }
  });
  return (await Promise.all(outcomes)).flat();
}
