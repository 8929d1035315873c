import { useState } from "react";
import { TextField } from "./field";

interface Wording {
  label: string;
  hint: string;
  placeholder?: string;
}

/** The text is checked as the server will read it; while it is wrong, the hint shows as an error. */
export function useTextField<Value>(parse: (text: string) => Value | undefined, wording: Wording) {
  const [text, setText] = useState("");
  const parsed = parse(text);
  const isWrong = parsed === undefined && text.trim() !== "";
  const field = (
    <TextField {...wording} error={isWrong ? wording.hint : undefined} value={text} onChange={setText} />
  );
  return { parsed, value: parsed === undefined ? undefined : text, isWrong, field };
}
