import * as vscode from "vscode";
import { runOrChoose } from "./choosing";
import { showSidesAtCursor } from "./sides";

const ON_A_CONFLICT = "Put the cursor on a line with a conflict that is still open.";

/** These run the code action at the cursor. Where there is none, the user is told this. */
const AT_THE_CURSOR: Record<string, string> = {
  "tiebreak.ask": ON_A_CONFLICT,
  "tiebreak.insertSection": ON_A_CONFLICT,
  "tiebreak.dismiss": "Put the cursor on the finding that you want to dismiss.",
  "tiebreak.escalate": "Put the cursor on a conflict or a tension pair, or select what is disputed.",
  "tiebreak.decide": "Open a record that is not decided yet.",
};
const ESCALATIONS = /^tiebreak\.escalate/;

/** What these take after the document. */
const DEFAULTS: Record<string, unknown[]> = {
  "tiebreak.mediate": [{}],
  "tiebreak.reviseConclusion": [[], ""],
  "tiebreak.synthesize": [{}],
};

/** The palette gives a command no arguments, so they come from the editor. */
export async function runFromPalette(command: string): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const advice = AT_THE_CURSOR[command];
  if (editor?.document.languageId !== "markdown") {
    void vscode.window.showInformationMessage("Open a Markdown plan or report first.");
  } else if (command === "tiebreak.showSides") {
    await showSidesAtCursor(editor);
  } else if (command === "tiebreak.insertInventory") {
    const [uri, line] = [editor.document.uri.toString(), editor.selection.active.line + 1];
    await vscode.commands.executeCommand("tiebreak.insertInventoryAt", uri, line);
  } else if (advice === undefined) {
    const rest = command === "tiebreak.askSelection" ? linesOf(editor.selection) : DEFAULTS[command];
    await vscode.commands.executeCommand(command, editor.document.uri.toString(), ...(rest ?? []));
  } else {
    const offered = await offeredAtCursor(command, editor);
    if (offered.length > 0) await runOrChoose(offered);
    else void vscode.window.showInformationMessage(advice);
  }
}

function linesOf({ start, end }: vscode.Selection): number[] {
  const endsAtLineStart = end.line > start.line && end.character === 0;
  return [start.line + 1, endsAtLineStart ? end.line : end.line + 1];
}

async function offeredAtCursor(name: string, editor: vscode.TextEditor): Promise<vscode.Command[]> {
  const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    editor.document.uri,
    editor.selection,
  );
  return actions
    .flatMap(({ command }) => command ?? [])
    .filter(({ command }) => (ESCALATIONS.test(name) ? ESCALATIONS.test(command) : command === name));
}
