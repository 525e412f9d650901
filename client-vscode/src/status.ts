import * as vscode from "vscode";
import { CHOOSE, withoutRemedy } from "./models/chooser";
import { type Overview, type ServerState, waiting, withoutIcons } from "./overview";

const COUNTED = [
  { kind: "conflict", icon: "git-compare", noun: "conflict" },
  { kind: "record", icon: "law", noun: "open record" },
  { kind: "pair", icon: "mortar-board", noun: "waiting pair" },
];

/** The counts and the back end. It keeps out of a workspace that has no plans. */
export class Status {
  readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);

  constructor() {
    this.item.name = "Tiebreak";
  }

  show(state: ServerState): void {
    const isStopped = state.is === "stopped";
    this.item.command = isStopped ? "tiebreak.showLog" : "tiebreak.conflicts.focus";
    this.item.backgroundColor = isStopped
      ? new vscode.ThemeColor("statusBarItem.warningBackground")
      : undefined;
    if (state.is === "running") this.summarise(state);
    else if (state.is === "stopped") this.say("$(warning) Tiebreak stopped", state.problem);
    else this.say("$(loading~spin) Tiebreak", "Starting…");
    if (state.is === "running" && state.dossiers === 0) this.item.hide();
    else this.item.show();
  }

  private summarise({ rows, isChecking, gauges, backend }: Overview): void {
    const all = waiting(rows);
    const counts = COUNTED.map((each) => ({
      ...each,
      count: all.filter(({ kind }) => kind === each.kind).length,
    })).filter(({ kind, count }) => count > 0 || kind === "conflict");
    const brief = counts.map(({ icon, count }) => `$(${icon}) ${String(count)}`).join(" ");
    const full = counts.map(({ noun, count }) => `${String(count)} ${noun}${count === 1 ? "" : "s"}`);
    const unread = rows.filter((row) => row.children.some(({ kind }) => kind === "unread")).length;
    const [eye, reading] =
      unread > 0
        ? [`$(eye-closed) ${String(unread)} unread`, `Dossiers that a model has yet to read in full: ${String(unread)}.`]
        : ["$(eye)", "A model has read every live dossier that is listed."];
    const others = [withoutIcons(backend.name ?? "no model"), ...gauges.map((each) => each.brief)];
    const details = [...gauges.map((each) => each.detail), withoutRemedy(backend.detail)];
    const tooltip = new vscode.MarkdownString()
      .appendText([`${full.join(", ")}.`, reading, ...details, ""].join("\n"))
      .appendMarkdown(`[${CHOOSE.title}](command:${CHOOSE.command})`);
    tooltip.isTrusted = { enabledCommands: [CHOOSE.command] };
    this.say(
      `${isChecking ? "$(loading~spin) " : ""}Tiebreak ${brief} ${eye} · ${others.join(" · ")}`,
      tooltip,
    );
  }

  private say(text: string, tooltip: string | vscode.MarkdownString): void {
    this.item.text = text;
    this.item.tooltip = tooltip;
  }
}
