import { rulesRead, silencesRead } from "@/components/alerts/reads";
import { SilenceList } from "@/components/alerts/silence-list";
import { Preload } from "@/components/data/preload";

export default function Silences() {
  return (
    <Preload reads={[silencesRead, rulesRead]}>
      <SilenceList />
    </Preload>
  );
}
