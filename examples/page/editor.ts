// deno-lint-ignore-file no-import-prefix
import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completeAnyWord,
  completeFromList,
  type Completion,
} from "npm:@codemirror/autocomplete@6.20.4";
import { defaultKeymap, history, historyKeymap } from "npm:@codemirror/commands@6.11.2";
import {
  bracketMatching,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "npm:@codemirror/language@6.13.1";
import { clike } from "npm:@codemirror/legacy-modes@6.5.5/mode/clike";
import { lintGutter, setDiagnostics } from "npm:@codemirror/lint@6.9.8";
import { EditorState, type Extension } from "npm:@codemirror/state@6.7.6";
import { EditorView, keymap, lineNumbers } from "npm:@codemirror/view@6.44.5";
import { classHighlighter } from "npm:@lezer/highlight@1.2.5";

const setOf = (words: string) => Object.fromEntries(words.split(/\s+/).map((word) => [word, true]));

const KEYWORDS = setOf(`alias break case const continue continuing default else fn for if let loop
  return struct switch var while`);
const TYPES = setOf(`array bool double double2 double3 double4 f32 i32 longlong ptr u32 ulonglong
  PathState function private ${
  [2, 3, 4].flatMap((n) => [..."fiu"].map((type) => `vec${n}${type}`)).join(" ")
}`);

/** A mistake in the model. Lines and columns count from 1. */
export interface Mark {
  readonly line: number;
  readonly column: number;
  readonly reason: string;
}

/** The model's editor. Each title keeps its own history to undo. */
export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension[];
  readonly #states = new Map<string, EditorState>();
  #title = "";

  constructor(parent: HTMLElement, routines: readonly Completion[], onChange: () => void) {
    const builtin = setOf(routines.map(({ label }) => label).join(" "));
    const atoms = setOf("true false");
    const parser = clike({ name: "wgsl", keywords: KEYWORDS, types: TYPES, builtin, atoms });
    const known = completeFromList(routines);
    this.#extensions = [
      lineNumbers(),
      lintGutter(),
      EditorView.lineWrapping,
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      StreamLanguage.define({
        ...parser,
        token: (...args) => parser.token(...args)?.replace("builtin", "macroName") ?? null,
      }),
      syntaxHighlighting(classHighlighter),
      autocompletion({
        override: [known, async (context) => {
          const own = await completeAnyWord(context);
          return own &&
            { ...own, options: own.options.filter(({ label }) => !Object.hasOwn(builtin, label)) };
        }],
      }),
      // Mod-Enter runs the model, so it must add no line. Tab is left to move the focus.
      keymap.of([
        { key: "Mod-Enter", run: () => true },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-labelledby": "model-label" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ];
    this.#view = new EditorView({ parent });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Shows `text` as the model of `title`. A change to that title's text can be undone. */
  open(title: string, text: string): void {
    this.#states.set(this.#title, this.#view.state);
    this.#title = title;
    this.#view.setState(
      this.#states.get(title) ?? EditorState.create({ doc: text, extensions: this.#extensions }),
    );
    this.mark();
    if (this.text !== text) {
      this.#view.dispatch({ changes: { from: 0, to: this.text.length, insert: text } });
    }
  }

  /** Underlines the word at a mistake, or with none, clears the last. */
  mark(mark?: Mark): void {
    const { state } = this.#view;
    const diagnostics = (mark ? [mark] : []).map(({ line, column, reason }) => {
      const { from: start, to: end } = state.doc.line(Math.min(line, state.doc.lines));
      const from = Math.min(start + column - 1, end);
      const to = Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, end));
      return { from, to, severity: "error" as const, message: reason };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics), {
      effects: diagnostics.map(({ from }) => EditorView.scrollIntoView(from)),
    });
  }
}
