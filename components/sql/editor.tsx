import { autocompletion, type CompletionContext, ifNotIn } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { keywordCompletionSource, PostgreSQL, StandardSQL } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useTranslations } from "next-intl";
import { useEffect, useEffectEvent, useRef } from "react";
import { type Catalogue, complete } from "./completion";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--color-accent)" },
  { tag: [tags.string, tags.number, tags.typeName], color: "var(--color-series-3)" },
  { tag: tags.comment, color: "var(--color-faint)" },
]);

const THEME = EditorView.theme({
  "&": { minHeight: "9rem", maxHeight: "50vh" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.375rem" },
  ".cm-content": { minHeight: "9rem", padding: "0.75rem 0", caretColor: "var(--color-ink)" },
  ".cm-line": { padding: "0 1rem" },
  ".cm-placeholder": { color: "var(--color-faint)" },
  ".cm-tooltip": {
    border: "1px solid var(--color-line)",
    borderRadius: "0.5rem",
    overflow: "hidden",
    background: "var(--color-raised)",
    boxShadow: "var(--shadow-overlay)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--font-mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.25rem 0.625rem" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--color-hover)", color: "inherit" },
});

interface EditorProps {
  value: string;
  catalogue: Catalogue;
  onChange: (sql: string) => void;
  onRun: (sql: string) => void;
}

/** The only module that imports CodeMirror, so that it loads after the page. Tab leaves it, as in any field. */
export default function Editor({ value, catalogue, onChange, onRun }: EditorProps) {
  const t = useTranslations("sql");
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const run = useEffectEvent(onRun);
  const suggest = useEffectEvent((context: CompletionContext) => complete(context, catalogue));
  const [label, example] = [t("editor"), t("placeholder")];

  useEffect(() => {
    const runAll = ({ state }: EditorView) => {
      run(state.doc.toString());
      return true;
    };
    const sources = [
      ifNotIn(["LineComment", "BlockComment"], suggest),
      keywordCompletionSource(StandardSQL, true),
    ];
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        keymap.of([
          { key: "Ctrl-Enter", run: runAll },
          { key: "Mod-Enter", run: runAll },
        ]),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        history(),
        PostgreSQL.language,
        syntaxHighlighting(COLOURS),
        autocompletion({ override: sources, icons: false }),
        placeholder(example),
        THEME,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, example]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === value) return;
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: value } });
  }, [value]);

  return <div ref={parent} className="rounded-t-lg -outline-offset-1 outline-accent focus-within:outline" />;
}
