import { rulesRead } from "@/components/alerts/reads";
import { RuleList } from "@/components/alerts/rule-list";
import { Preload } from "@/components/data/preload";

export default function Rules() {
  return (
    <Preload reads={[rulesRead]}>
      <RuleList />
    </Preload>
  );
}
