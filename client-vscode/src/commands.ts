import * as vscode from "vscode";
import type { ExecuteCommandSignature, Location } from "vscode-languageclient/node";
import { runFromPalette } from "./palette";
import { showSides } from "./sides";

/** The protocol cannot ask for text. These commands take some as their last argument. */
const QUESTIONS: Record<string, string> = {
  "tiebreak.decide": "Why? For a synthesis or another direction, also say what is to be built.",
  "tiebreak.decideValue": "Which value is decided?",
  "tiebreak.dismiss": "Why are you dismissing this?",
  "tiebreak.disputePair": "Why do you dispute this pair?",
  "tiebreak.escalateSelection": "What is the conflict?",
  "tiebreak.reviseConclusion": "What should the mediator reconsider?",
};

const RECORD = /\/CON-\d+[^/]*\.md$/i;

/** Completes a command's arguments on its way to the server. */
export async function executeCommand(
  command: string,
  args: unknown[],
  next: ExecuteCommandSignature,
): Promise<unknown> {
  if (args.length === 0) return runFromPalette(command);
  if (command === "tiebreak.showSides") return showSides(args[1] as Location[]);
  const prompt = QUESTIONS[command];
  if (prompt !== undefined && args.at(-1) === "") {
    const typed = await vscode.window.showInputBox({
      title: "Tiebreak",
      prompt,
      ignoreFocusOut: true,
      validateInput: (text) => (text.trim() ? undefined : "Type a few words, or press Escape."),
    });
    if (typed === undefined) return undefined;
    args = [...args.slice(0, -1), typed];
  }
  const run = async (): Promise<unknown> => (await next(command, args)) as unknown;
  return command.startsWith("tiebreak.decide") ? savingRecords(run) : run();
}

/** The state file and log are written at once, so an open record must not lag behind them. */
async function savingRecords(run: () => Promise<unknown>): Promise<unknown> {
  const changed = new Set<vscode.TextDocument>();
  const listener = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    if (RECORD.test(document.uri.path)) changed.add(document);
  });
  try {
    return await run();
  } finally {
    listener.dispose();
    for (const document of changed) await document.save();
  }
}
