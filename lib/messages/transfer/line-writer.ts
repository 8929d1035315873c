import { isUtf8 } from "node:buffer";
import type { RecordHeader } from "@/lib/wire/records";
import type { StoredRecord } from "../log/record";

/** For people, beside bytes that are not text; and the mark that an import refuses. */
export interface Notes {
  key?: string | undefined;
  value?: string | undefined;
  masked?: boolean;
}

/** As a string, it gives the same bytes back and can be read. */
export const isText = (bytes: Buffer) => isUtf8(bytes) && !bytes.includes(0);

const [QUOTE, BACKSLASH, ZERO] = [0x22, 0x5c, 0x30];
const CONTROLS = Array.from({ length: 0x20 }, (_, code) =>
  JSON.stringify(String.fromCharCode(code)).slice(1, -1),
);
/** Such as \u001b. */
const LONGEST_ESCAPE = 6;
const LONGEST_NUMBER = 24;

/** Writes the lines of an export. It stays in bytes, since a string for each record takes several times as long. */
export class LineWriter {
  private bytes = Buffer.allocUnsafeSlow(64 * 1024);
  private end = 0;

  /** False when the key or the value was not text. */
  add(
    { partition, offset, timestamp, key, value, headers }: Omit<StoredRecord, "aborted">,
    notes?: Notes,
  ): boolean {
    this.number('{"partition":', partition);
    this.number(',"offset":"', offset);
    this.number('","timestamp":', timestamp);
    const isKeyText = this.field(',"key', key, notes?.key);
    const isValueText = this.field(',"value', value, notes?.value);
    this.ascii(',"headers":[');
    for (let index = 0; index < headers.length; index++) {
      const header = headers[index] as RecordHeader;
      this.text(`${index > 0 ? "," : ""}{"key":${JSON.stringify(header.key)}`);
      this.field(',"value', header.value);
      this.ascii("}");
    }
    this.ascii(notes?.masked ? '],"masked":true}\n' : "]}\n");
    return isKeyText && isValueText;
  }

  /** The lines so far, in memory of their own. */
  take(): Uint8Array {
    const lines = Buffer.allocUnsafeSlow(this.end);
    this.bytes.copy(lines, 0, 0, this.end);
    this.end = 0;
    return lines;
  }

  /** `name` is left open for its endings. */
  private field(name: string, content: Buffer | null, preview?: string): boolean {
    this.ascii(name);
    if (!content) this.ascii('":null');
    if (!content || this.string(content)) return true;
    this.text(`Base64":"${content.toString("base64")}"`);
    if (preview !== undefined) this.text(`${name}Preview":${JSON.stringify(preview)}`);
    return false;
  }

  /** Writes nothing unless the content is text. */
  private string(content: Buffer): boolean {
    const start = this.end;
    this.ascii('":"');
    const bytes = this.room(content.length * LONGEST_ESCAPE + 1);
    let end = this.end;
    let bits = 0;
    for (let at = 0, { length } = content; at < length; at++) {
      const byte = content[at] as number;
      bits |= byte;
      if (byte >= 0x20) {
        if (byte === QUOTE || byte === BACKSLASH) bytes[end++] = BACKSLASH;
        bytes[end++] = byte;
      } else {
        bits |= 0x80;
        if (byte === 0) break;
        end += bytes.write(CONTROLS[byte] as string, end, "latin1");
      }
    }
    bytes[end++] = QUOTE;
    const fits = bits < 0x80 || isText(content);
    this.end = fits ? end : start;
    return fits;
  }

  /** Making a string of each offset and time would cost as much as all the rest. */
  private number(label: string, value: number): void {
    this.ascii(label);
    if (value < 0 || !Number.isSafeInteger(value)) return void this.ascii(String(value));
    const bytes = this.room(LONGEST_NUMBER);
    const start = this.end;
    for (let bound = 1; bound <= value || bound === 1; bound *= 10) this.end++;
    for (let at = this.end - 1, rest = value; at >= start; at--) {
      const next = Math.floor(rest / 10);
      bytes[at] = ZERO + (rest - next * 10);
      rest = next;
    }
  }

  private ascii(text: string): void {
    const bytes = this.room(text.length);
    const start = this.end;
    for (let at = 0; at < text.length; at++) bytes[start + at] = text.charCodeAt(at);
    this.end = start + text.length;
  }

  private text(text: string): void {
    this.end += this.room(text.length * 3).write(text, this.end);
  }

  private room(length: number): Buffer {
    if (this.end + length > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(this.end + length, this.bytes.length * 2));
      this.bytes.copy(larger, 0, 0, this.end);
      this.bytes = larger;
    }
    return this.bytes;
  }
}
