import { SqlPage } from "@/components/sql/sql-page";

export default function Sql() {
  return <SqlPage />;
}
