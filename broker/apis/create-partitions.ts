import { ErrorCode } from "@/lib/wire/errors";
import { CreatePartitions } from "@/lib/wire/messages";
import { Refusal } from "../refusal";
import { repeated, uniqueBy } from "../system/maps";
import { defineHandler } from "./handler";

/** `count` is the new total. Records stay where they are, so keys will map to other partitions. */
export const createPartitions = defineHandler(
  CreatePartitions,
  async (request, { controller, topics }, { rights }) => {
    const namedTwice = repeated(request.topics.map(({ name }) => name));
    const results = await controller.changeEach(
      uniqueBy(request.topics, ({ name }) => name),
      ({ name, count, assignments }, draft) => {
        if (namedTwice.has(name)) throw new Refusal(ErrorCode.InvalidRequest, "The topic is named twice");
        rights.demand("Alter", "Topic", name);
        topics.grow(
          topics.named(name),
          count,
          assignments?.map(({ brokerIds }) => brokerIds),
          draft,
        );
      },
      request.validateOnly,
    );
    return { results: results.map(({ item, ...outcome }) => ({ name: item.name, ...outcome })) };
  },
);
