import type { GpuError } from "../device/errors.ts";
import type { Monitor } from "../device/monitor.ts";
import { FLAG_WORDS } from "./frame.wgsl.ts";
import type { Ledger } from "./ledger.ts";
import type { Reader } from "./reader.ts";
import type { Recorder } from "./recorder.ts";
import type { Span } from "./spans.ts";
import type { Step } from "./steps.ts";
import type { Tape } from "./tape.ts";

const FLAGS_IN_A_SHEET = 1024;
/** Past this, flags are read though nobody waits. */
const MAX_UNREAD_SHEETS = 32;

interface Flag {
  readonly step: Step;
  readonly since: number;
  readonly explain: (details: Uint32Array) => GpuError;
}

/** A buffer of flags, all for steps of one tape. */
interface Sheet {
  readonly span: Span;
  readonly tape: Tape;
  readonly flags: Flag[];
}

/** A promise with the function that settles it. */
function latch<T>(): { promise: Promise<T>; open: (value: T) => void } {
  let open!: (value: T) => void;
  return { promise: new Promise<T>((resolve) => open = resolve), open };
}

/**
 * Lets a shader fail the work. Each such dispatch has a flag of its own, so a failure spoils only
 * what that one wrote. Flags are read when the caller next waits.
 */
export class Flags {
  readonly #monitor: Monitor;
  readonly #recorder: Recorder;
  readonly #reader: Reader;
  readonly #ledger: Ledger;
  #sheets: Sheet[] = [];
  #nextCheck = latch<void>();
  #isDue = false;

  constructor(monitor: Monitor, recorder: Recorder, reader: Reader, ledger: Ledger) {
    this.#monitor = monitor;
    this.#recorder = recorder;
    this.#reader = reader;
    this.#ledger = ledger;
  }

  /** Gives `step` a flag: the buffer to bind, and the flag's first word in it. */
  assign(step: Step, explain: Flag["explain"]): { sheet: Span; at: number } {
    const { tape } = this.#recorder;
    let sheet = this.#sheets.findLast((sheet) => sheet.tape === tape);
    if (!sheet || sheet.flags.length === FLAGS_IN_A_SHEET) {
      const span = this.#recorder.upload(new Uint32Array(FLAG_WORDS * FLAGS_IN_A_SHEET));
      sheet = { span, tape, flags: [] };
      if (this.#sheets.push(sheet) > MAX_UNREAD_SHEETS) this.checkSoon();
    }
    step.checked = this.#nextCheck.promise;
    const count = sheet.flags.push({ step, since: this.#monitor.now, explain });
    return { sheet: sheet.span, at: FLAG_WORDS * (count - 1) };
  }

  /** Reads the flags once the caller's code yields, when no batch or recording can be open. */
  checkSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    this.#monitor.follow(Promise.resolve().then(() => this.#check()));
  }

  /** Reads no more flags. */
  end(): void {
    this.#sheets = [];
    this.#nextCheck.open();
  }

  async #check(): Promise<undefined> {
    this.#isDue = false;
    const [sheets, check] = [this.#sheets, this.#nextCheck];
    if (sheets.length === 0) return;
    this.#nextCheck = latch();
    const readings = this.#recorder.batch(() => sheets.map(({ span }) => this.#reader.read(span)));
    // The caller may submit a recording at any time until it is disposed.
    const mayYetRun = ({ tape }: Sheet) => !!tape.encoder && !tape.isClosed;
    this.#sheets = sheets.filter(mayYetRun);
    for (const sheet of sheets) if (!mayYetRun(sheet)) this.#recorder.release(sheet.span);
    for (const tape of new Set(this.#sheets.map(({ tape }) => tape))) {
      this.#replayIfItFailsAfter(check.promise, tape);
    }

    const results = await Promise.allSettled(readings);
    const raised = results.flatMap((result, at) =>
      result.status === "fulfilled" ? newlyRaised(sheets[at], new Uint32Array(result.value)) : []
    );
    check.open();
    if (raised.length > 0) this.#monitor.report(raised[0].step.failure!, raised[0].since);
  }

  /** If a recording's failure shows only after `check`, its steps ran later than the ledger had them. */
  #replayIfItFailsAfter(check: Promise<void>, { history }: Tape): void {
    const hasFailed = () => history.some(({ failure }) => failure);
    const hadFailed = check.then(hasFailed);
    const steps = this.#nextCheck.promise.then(async () =>
      hasFailed() && !await hadFailed ? history : []
    );
    this.#ledger.add(steps);
  }
}

/** The flags that `words` shows to be raised for the first time. Their steps get their failures. */
function newlyRaised({ flags }: Sheet, words: Uint32Array): Flag[] {
  return flags.filter(({ step, explain }, n) => {
    const at = FLAG_WORDS * n;
    if (words[at] === 0 || step.failure) return false;
    step.failure = explain(words.subarray(at + 1, at + FLAG_WORDS));
    return true;
  });
}
