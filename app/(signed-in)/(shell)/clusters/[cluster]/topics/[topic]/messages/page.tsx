import { createLoader } from "nuqs/server";
import { Preload } from "@/components/data/preload";
import { MessagesPage } from "@/components/messages/messages-page";
import { formatsRead, modeOf, pageRead, viewParams } from "@/components/messages/reads";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Messages({ params, searchParams }: RouteProps<"topic">) {
  const place = await namesIn(params);
  const view = await createLoader(viewParams)(searchParams);
  // A partition that the topic lacks is the filter's fault, and must leave the filter on the page.
  const canPreload = modeOf(view) === "browse" && !view.partitions;
  return (
    <Preload reads={[formatsRead(place), ...(canPreload ? [pageRead(place, view)] : [])]}>
      <MessagesPage topic={place.topic} />
    </Preload>
  );
}
