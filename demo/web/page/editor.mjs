/** The text editor, which is CodeMirror set up for Lua. */
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, basicSetup } from "codemirror";

export class Editor {
  #view;
  #onEdit;

  /**
   * @param {HTMLElement} parent
   * @param {(text: string) => void} onEdit
   */
  constructor(parent, onEdit) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  /**
   * @param {string} text
   * @param {boolean} isReadOnly
   */
  show(text, isReadOnly) {
    const extensions = [
      basicSetup,
      oneDark,
      lintGutter(),
      StreamLanguage.define(lua),
      EditorView.lineWrapping,
      EditorState.readOnly.of(isReadOnly),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.#onEdit(update.state.doc.toString());
      }),
    ];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
  }

  /**
   * @param {number} line 0 for none
   * @param {string} message
   */
  markError(line, message) {
    const { state } = this.#view;
    const { from, to } = state.doc.line(Math.min(Math.max(line, 1), state.doc.lines));
    this.#view.dispatch(
      setDiagnostics(state, line ? [{ from, to, severity: "error", message }] : []),
    );
  }
}
