import { el } from "./dom.js";
import * as cm from "./third_party/libraries.js";

/** @import {Mistake} from "./api.js" */

/** @type {[RegExp, string][]} */
const tokens = [
  [/^;.*/, "comment"],
  [/^%("[^"]*"|[-\w.$]+)/, "variableName"],
  [/^[@!#]("[^"]*"|[-\w.$]+)/, "labelName"],
  [/^"[^"]*"?/, "string"],
  [/^[-\w.$]+:/, "labelName"],
  [/^([-+](inf|qnan|s?nan)|[-+]?f?\d([\w.]|(?<=[eEpP])[-+])*|true|false|poison|undef|null|zeroinitializer)(?!\w)/, "number"],
  [/^(half|bfloat|float|double|fp128|x86_fp80|ppc_fp128|i\d+|ptr|void|label|vscale|x)\b/, "typeName"],
  [/^(nnan|ninf|nsz|reassoc|arcp|contract|afn|fast|nuw|nsw|nneg|exact|noundef|nofpclass)\b/, "meta"],
  [/^\w+/, "keyword"],
];

const llvm = cm.StreamLanguage.define({
  token(stream) {
    const style = tokens.find(([pattern]) => stream.match(pattern))?.[1];
    if (!style) stream.next();
    return style ?? null;
  },
  languageData: { commentTokens: { line: ";" } },
});

/**
 * IR with the editors' colours.
 * @param {string} text
 */
export function highlighted(text) {
  const code = el("code", { className: "ir" });
  const put = (/** @type {string} */ piece, className = "") => code.append(el("span", { className }, piece));
  cm.highlightCode(text, llvm.parser.parse(text), cm.classHighlighter, put, () => put("\n"));
  return code;
}

const byProgram = cm.Annotation.define();

/** An editor for one side. Tab leaves it, as it does any other control. */
export class Editor {
  #view;
  #extensions;

  /**
   * @param {Element} parent
   * @param {"source" | "target"} side
   * @param {(inserted: string) => void} edited is called when the user changes the text, with what was typed or pasted
   */
  constructor(parent, side, edited) {
    this.side = side;
    this.#extensions = [
      llvm,
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.lintGutter(),
      cm.lineNumbers(),
      cm.highlightSpecialChars(),
      cm.bracketMatching(),
      cm.history(),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap, ...cm.lintKeymap]),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": `The ${side}, in LLVM IR` }),
      cm.EditorView.updateListener.of(({ transactions }) => {
        const edit = transactions.findLast((t) => t.docChanged && !t.annotation(byProgram));
        if (!edit) return;
        let inserted = "";
        if (edit.isUserEvent("input")) edit.changes.iterChanges((_from, _to, _newFrom, _newTo, text) => (inserted += text));
        edited(inserted);
      }),
    ];
    this.#view = new cm.EditorView({ parent, extensions: this.#extensions });
  }

  /**
   * Sets a text with nothing before it to undo to.
   * @param {string} text
   */
  load(text) {
    const doc = text.trimEnd();
    if (doc !== this.text.trimEnd()) this.#view.setState(cm.EditorState.create({ doc, extensions: this.#extensions }));
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  set text(text) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text.trimEnd() };
    if (changes.insert !== this.text.trimEnd()) this.#view.dispatch({ changes, annotations: byProgram.of(true) });
  }

  /**
   * Underlines those of the mistakes that lie in this side.
   * @param {Mistake[]} mistakes
   */
  mark(mistakes) {
    const { state } = this.#view;
    const diagnostics = mistakes
      .filter((m) => m.side === this.side && m.line > 0)
      .map(({ line, column, message, toEnd }) => {
        const { from: start, to: end } = state.doc.line(Math.min(line, state.doc.lines));
        const from = Math.min(start + column, end);
        const to = toEnd ? end : from + (state.sliceDoc(from, end).match(/^[^\s,()]+|^./)?.[0].length ?? 0);
        return { from, to, message, severity: /** @type {const} */ ("error") };
      });
    this.#view.dispatch(cm.setDiagnostics(state, diagnostics));
  }
}
