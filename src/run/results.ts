import type { Reader } from "./reader.ts";
import type { Recorder } from "./recorder.ts";
import { partOf, roundUp, type Span } from "./spans.ts";

const SHEET_BYTES = 2 ** 20;

/** Zeroed room for shaders to write in at once, and what they leave there. */
export interface Result {
  readonly span: Span;
  readonly contents: Promise<ArrayBuffer>;
}

/** A buffer that collects results until the caller's code next yields. */
interface Sheet {
  readonly span: Span;
  /** Each is called with the sheet's contents, in the batch that reads them. */
  readonly takers: ((all: Promise<ArrayBuffer>) => void)[];
  used: number;
}

/**
 * Room for small results. Those asked for together share one copy to the host, since a copy between
 * two dispatches costs the GPU a fourteenth of a pass over a GiB.
 */
export class Results {
  readonly #recorder: Recorder;
  readonly #reader: Reader;
  readonly #alignment: number;
  #sheet?: Sheet;

  constructor(recorder: Recorder, reader: Reader, alignment: number) {
    this.#recorder = recorder;
    this.#reader = reader;
    this.#alignment = alignment;
  }

  /** Room for whole words, and at least one. Its contents reject if they are spoilt. */
  reserve(bytes: number): Result {
    let sheet = this.#sheet;
    if (!sheet || roundUp(sheet.used, this.#alignment) + bytes > sheet.span.byteLength) {
      sheet = this.#sheet = this.#open(Math.max(SHEET_BYTES, bytes));
    }
    const begin = roundUp(sheet.used, this.#alignment);
    const end = sheet.used = begin + bytes;
    const span = partOf(sheet.span, begin, end);
    const contents = new Promise<ArrayBuffer>((resolve) =>
      sheet.takers.push((all) =>
        resolve(this.#reader.ifSound(span, all.then((bytes) => bytes.slice(begin, end))))
      )
    );
    return { span, contents };
  }

  #open(bytes: number): Sheet {
    const recorder = this.#recorder;
    const sheet: Sheet = { span: recorder.allocate(bytes, { zeroed: true }), takers: [], used: 0 };
    queueMicrotask(() => {
      if (this.#sheet === sheet) this.#sheet = undefined;
      recorder.batch(() => {
        const all = this.#reader.read(partOf(sheet.span, 0, sheet.used));
        for (const take of sheet.takers) take(all);
        recorder.release(sheet.span);
      });
    });
    return sheet;
  }
}
