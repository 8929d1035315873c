/** For one narrow column: a long topic name is cut, and the number never is. */
export function PartitionName({ topic, partition }: { topic: string; partition: number }) {
  return (
    <span className="flex gap-2">
      <span title={topic} className="truncate">
        {topic}
      </span>
      <span className="text-muted">{partition}</span>
    </span>
  );
}
