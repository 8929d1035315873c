import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { Dialog } from "radix-ui";
import { type KeyboardEvent, useEffect, useState } from "react";
import { useErrorText } from "@/components/data/error-state";
import { Badge } from "@/components/ui/badge";
import { type Entry, matching, type Question, type Section } from "./entry";
import { useActions, usePreferenceEntries } from "./use-actions";
import { useNames } from "./use-names";
import { usePages } from "./use-pages";

export default function Palette({ onClose }: { onClose: () => void }) {
  const t = useTranslations("palette");
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim p-3 sm:pt-[12vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onCloseAutoFocus={() => document.activeElement === document.body && opener?.focus()}
            className="mx-auto max-w-xl overflow-hidden rounded-xl border bg-raised shadow-overlay outline-none"
          >
            <Dialog.Title className="sr-only">{t("title")}</Dialog.Title>
            <Finder onDone={onClose} />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Finder({ onDone }: { onDone: () => void }) {
  const t = useTranslations("palette");
  const errorText = useErrorText();
  const router = useRouter();
  const onPage = useParams<{ topic?: string; group?: string }>();
  const [text, setText] = useState("");
  const [question, setQuestion] = useState<Question>();
  const [entered, setEntered] = useState(false);
  const search = text.trim();

  const { sections: names, searching, error } = useNames(search, question);
  const commands = [
    { heading: t("pages"), entries: usePages() },
    { heading: t("actions"), entries: useActions() },
    { heading: t("preferences"), entries: usePreferenceEntries() },
  ].map(({ heading, entries }) => ({ heading, entries: question ? [] : matching(entries, search) }));
  const sections = [...commands, ...names].filter(({ entries }) => entries.length > 0);
  const entries = sections.flatMap((section) => section.entries);

  // Each new list starts on its best entry: one of that very name, or else the first.
  const best =
    entries.find(({ label }) => label === search) ??
    entries.find(({ label }) => label.toLowerCase() === search.toLowerCase()) ??
    entries[0];
  const listKey = `${search} ${best?.id}`;
  const [moved, setMoved] = useState<{ listKey: string; id: string }>();
  const [steered, setSteered] = useState(false);
  const current =
    (steered && moved?.listKey === listKey && entries.find(({ id }) => id === moved.id)) || best;

  // cmdk moves to the first entry by itself, and takes ours again only when the value that it is given changes.
  const [shown, setShown] = useState("");
  useEffect(() => setShown(current?.id ?? ""));

  function type(next: string) {
    setText(next);
    setSteered(false);
    setEntered(false);
  }

  function pick(entry: Entry) {
    if ("question" in entry) {
      setQuestion(entry.question);
      return type(decodeURIComponent(onPage[entry.question.kind] ?? ""));
    }
    onDone();
    if ("href" in entry) router.push(entry.href);
    else entry.run();
  }

  // Enter waits for the server's answer, so that a quick typist does not open the match of an earlier text.
  useEffect(() => {
    if (!entered || searching) return;
    setEntered(false);
    if (current) pick(current);
  });

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Backspace" && text === "") setQuestion(undefined);
    if (event.key !== "Enter") return setSteered(true);
    event.preventDefault();
    if (steered && current && moved?.listKey === listKey) pick(current);
    else setEntered(true);
  }

  return (
    <Command
      loop
      label={t("title")}
      shouldFilter={false}
      vimBindings={false}
      value={shown}
      onValueChange={(id) => {
        setShown(id);
        setMoved({ listKey, id });
      }}
      onKeyDown={onKeyDown}
      onPointerMove={() => setSteered(true)}
    >
      <div className="flex h-12 items-center gap-2.5 border-b px-4">
        <Search className="text-faint" />
        {question && <Badge tone="info">{question.label}</Badge>}
        <Command.Input
          value={text}
          maxLength={1000}
          onValueChange={type}
          placeholder={t(`placeholders.${question?.kind ?? "any"}`)}
          className="h-full min-w-0 flex-1 text-base outline-none placeholder:text-faint"
        />
      </div>
      <Command.List
        label={t("matches")}
        hidden={sections.length === 0}
        className="max-h-[min(26rem,60dvh)] scroll-py-8 overflow-y-auto p-1.5"
      >
        {sections.map((section) => (
          <Entries key={section.heading} {...section} onPick={pick} />
        ))}
      </Command.List>
      {(error || sections.length === 0) && (
        <p role="status" className="wrap-anywhere px-4 py-6 text-center text-muted">
          {error ? errorText(error) : searching ? t("searching") : t("noMatch")}
        </p>
      )}
    </Command>
  );
}

function Entries({ heading, entries, more = 0, onPick }: Section & { onPick: (entry: Entry) => void }) {
  const t = useTranslations("palette");
  const title = (
    <span className="flex justify-between px-2.5 pt-2 pb-1 text-faint text-xs">
      {heading}
      {more > 0 && <span>{t("more", { count: more })}</span>}
    </span>
  );
  return (
    <Command.Group heading={title} value={heading}>
      {entries.map((entry) => (
        <Command.Item
          key={entry.id}
          value={entry.id}
          onSelect={() => onPick(entry)}
          className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-hover"
        >
          <entry.icon className="text-faint" />
          <span className="min-w-0 flex-1 truncate">{entry.label}</span>
          <span className="text-muted text-xs">{entry.note}</span>
        </Command.Item>
      ))}
    </Command.Group>
  );
}
