import { ListPartitionReassignments } from "@/lib/wire/messages";
import { attempt } from "../refusal";
import { defineHandler } from "./handler";

/** With one broker a replica has nowhere to move to. */
export const listPartitionReassignments = defineHandler(
  ListPartitionReassignments,
  (_request, _broker, { rights }) => ({
    ...attempt(() => rights.demand("Describe", "Cluster")),
    topics: [],
  }),
);
