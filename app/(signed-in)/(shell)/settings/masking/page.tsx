import { Preload } from "@/components/data/preload";
import { rulesRead } from "@/components/masking/reads";
import { RuleList } from "@/components/masking/rule-list";

export default function Masking() {
  return (
    <Preload reads={[rulesRead]}>
      <RuleList />
    </Preload>
  );
}
