import { Missing } from "@/components/data/error-state";
import { PageTitle } from "@/components/shell/page-title";

export default function NotFound() {
  return (
    <main className="pt-[20vh]">
      <PageTitle />
      <Missing />
    </main>
  );
}
