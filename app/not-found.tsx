import { Missing } from "@/components/data/error-state";

export default function NotFound() {
  return (
    <main className="pt-[20vh]">
      <Missing />
    </main>
  );
}
