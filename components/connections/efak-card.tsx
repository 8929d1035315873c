import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { useErrorText } from "@/components/data/error-state";
import { useWorkspace } from "@/components/shell/workspace";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { EfakImport } from "@/lib/contract/import-efak";
import type { Subject } from "./connection-dialog";

interface EfakCardProps {
  found: EfakImport;
  onComplete: (start: Subject["start"]) => void;
  onClose: () => void;
}

/** What was read from EFAK's file: the clusters, which wait for their addresses, and what stays behind. */
export function EfakCard({ found, onComplete, onClose }: EfakCardProps) {
  const t = useTranslations("connections.efak");
  const tCommon = useTranslations("common");
  const errorText = useErrorText();
  const { clusters } = useWorkspace();
  return (
    <Card
      title={t("title")}
      actions={<Button variant="ghost" icon={X} label={tCommon("close")} onClick={onClose} />}
    >
      <ul>
        {found.clusters.map((cluster) => (
          <li
            key={cluster.name}
            className="flex min-h-12 flex-wrap items-center gap-x-4 gap-y-1 border-t px-4 py-2"
          >
            <span className="wrap-anywhere min-w-32 font-medium">{cluster.name}</span>
            {"problem" in cluster ? (
              <span className="text-critical">{errorText(cluster.problem)}</span>
            ) : clusters.some(({ name }) => name === cluster.name) ? (
              <Badge tone="good">{t("present")}</Badge>
            ) : (
              <>
                <span className="flex-1 basis-56 text-muted">{t("needsAddresses")}</span>
                <Button
                  label={t("completeNamed", { name: cluster.name })}
                  onClick={() => onComplete(cluster)}
                >
                  {t("complete")}
                </Button>
              </>
            )}
          </li>
        ))}
      </ul>
      <div className="space-y-2 border-t px-4 py-3">
        <h3 className="font-medium">{t("left")}</h3>
        <p className="text-muted">{t("leftHint")}</p>
        {found.left.map(({ subject, keys }) => (
          <p key={subject} className="text-muted">
            {t(`subjects.${subject}`)}
            <code className="wrap-anywhere block font-mono text-faint text-xs">{keys.join(", ")}</code>
          </p>
        ))}
      </div>
    </Card>
  );
}
