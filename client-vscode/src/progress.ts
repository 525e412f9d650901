import * as vscode from "vscode";
import {
  type ProgressToken,
  type WorkDoneProgressBegin,
  type WorkDoneProgressEnd,
  type WorkDoneProgressReport,
} from "vscode-languageclient/node";
import { withoutIcons } from "./overview";

const CANCEL = "tiebreak.row.cancel";

type Progress = WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd;

/** One status item for each running call, which a click cancels. The library hides its button. */
export class RunningCalls {
  private readonly calls = new Map<ProgressToken, { item: vscode.StatusBarItem; title: string }>();
  private readonly command: vscode.Disposable;

  constructor(cancel: (token: ProgressToken) => Promise<void>) {
    this.command = vscode.commands.registerCommand(CANCEL, cancel);
  }

  dispose(): void {
    this.command.dispose();
    for (const token of this.calls.keys()) this.show(token, { kind: "end" });
  }

  show(token: ProgressToken, progress: Progress): void {
    if (progress.kind === "begin") {
      const item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Left, -1);
      item.name = "Tiebreak's call";
      item.command = { command: CANCEL, title: "Cancel", arguments: [token] };
      item.tooltip = `Click to cancel. The text is from ${progress.message ?? "your plans"}.`;
      this.calls.set(token, { item, title: progress.title });
    }
    const call = this.calls.get(token);
    if (!call) return;
    if (progress.kind === "end") {
      call.item.dispose();
      this.calls.delete(token);
    } else {
      const step = progress.kind === "report" && progress.message ? `: ${progress.message}` : "";
      call.item.text = `$(loading~spin) ${withoutIcons(call.title + step)} $(stop-circle)`;
      call.item.show();
    }
  }
}
