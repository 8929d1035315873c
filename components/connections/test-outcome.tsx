import { useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import type { TestResult } from "@/lib/contract/connections";

export function TestOutcome({ result: { clusterId, brokers, failures } }: { result: TestResult }) {
  const t = useTranslations("connections");
  if (failures.length === 0) {
    return (
      <Notice tone="good" title={t("reached", { brokers })}>
        {clusterId && t("clusterId", { clusterId })}
      </Notice>
    );
  }
  return failures.map(({ step, address, detail }) => (
    <Notice key={address} tone="critical" title={t(`steps.${step}`)}>
      {detail} {step === "advertised" && t("advertisedHint")}
    </Notice>
  ));
}
