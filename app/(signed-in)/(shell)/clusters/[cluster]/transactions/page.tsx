import { createLoader } from "nuqs/server";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";
import { transactionListParams, transactionsRead } from "@/components/transactions/reads";
import { TransactionList } from "@/components/transactions/transaction-list";

export default async function Transactions({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  return (
    <Preload reads={[transactionsRead(cluster, await createLoader(transactionListParams)(searchParams))]}>
      <TransactionList />
    </Preload>
  );
}
