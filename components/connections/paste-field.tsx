import { ClipboardPaste } from "lucide-react";
import { useState } from "react";
import { useErrorText } from "@/components/data/error-state";
import { Button } from "@/components/ui/button";
import { TextAreaField } from "@/components/ui/field";

interface PasteFieldProps {
  action: string;
  label: string;
  /** Returns a hint, or throws a refusal. */
  onText: (text: string) => string | undefined;
}

/** A button that opens a field for a file's text, which fills in a form. */
export function PasteField({ action, label, onText }: PasteFieldProps) {
  const errorText = useErrorText();
  const [text, setText] = useState<string>();
  const [note, setNote] = useState<{ hint?: string; error?: string }>({});

  function take(next: string) {
    setText(next);
    try {
      setNote({ hint: next.trim() === "" ? undefined : onText(next) });
    } catch (error) {
      setNote({ error: errorText(error) });
    }
  }

  if (text === undefined) {
    return (
      <Button icon={ClipboardPaste} className="self-start" onClick={() => setText("")}>
        {action}
      </Button>
    );
  }
  return <TextAreaField autoFocus label={label} rows={4} value={text} {...note} onChange={take} />;
}
