import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { Command } from "vscode-languageclient/node";
import { choose, runOrChoose } from "./choosing";
import { type Row, type ServerState, waiting } from "./overview";
import { goTo } from "./sides";

const VIEW = "tiebreak.conflicts";

/** Each has an inline button, `tiebreak.row.NAME`, on the rows that offer `tiebreak.NAME`. */
const INLINE = [
  ...["showSides", "ask", "acceptAdvice", "escalate", "decide", "dismiss", "review"],
  ...["confirmPair", "disputePair", "escalatePair"],
];

const ICONS: Record<string, string> = {
  dossier: "book",
  records: "law",
  finished: "archive",
  finishedDossier: "book",
  read: "eye",
  unread: "eye-closed",
  side: "quote",
  conflict: "check",
  record: "check",
  pair: "circle-small",
};
const SEVERITY_ICONS = {
  error: new vscode.ThemeIcon("error", new vscode.ThemeColor("problemsErrorIcon.foreground")),
  warning: new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground")),
  info: new vscode.ThemeIcon("info", new vscode.ThemeColor("problemsInfoIcon.foreground")),
  hint: new vscode.ThemeIcon("lightbulb"),
};
const MAX_EXPANDED = 8; // with more dossiers than this, a list of them says more

export class ConflictsView implements vscode.TreeDataProvider<Row> {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view = vscode.window.createTreeView(VIEW, {
    treeDataProvider: this,
    showCollapseAll: true,
  });
  private rows: Row[] = [];

  readonly disposables = [
    this.view,
    this.changes,
    vscode.commands.registerCommand("tiebreak.row.goTo", goTo),
    vscode.commands.registerCommand("tiebreak.row.more", (row?: Row) => onRow(row, choose)),
    ...INLINE.map((name) =>
      vscode.commands.registerCommand(`tiebreak.row.${name}`, (row?: Row) =>
        onRow(row, (all) => runOrChoose(all.filter(({ command }) => command === `tiebreak.${name}`))),
      ),
    ),
  ];

  show(state: ServerState): void {
    const rows = state.is === "running" ? identified(state.rows, "") : [];
    const value = waiting(rows).length;
    this.view.badge = { value, tooltip: `${String(value)} waiting for a decision` };
    void vscode.commands.executeCommand("setContext", "tiebreak.state", stateName(state));
    void vscode.commands.executeCommand("setContext", "tiebreak.running", state.is === "running");
    // Drawing the rows again loses a click that is under way.
    if (rows.length > 0 && isDeepStrictEqual(rows, this.rows)) return;
    this.rows = rows;
    this.changes.fire(undefined);
  }

  getChildren(row?: Row): Row[] {
    return row?.children ?? this.rows;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const icon = ICONS[row.kind];
    const count = row.kind === "dossier" ? waiting(row.children).length : 0;
    const item = new vscode.TreeItem(row.label, this.foldOf(row));
    item.id = row.id;
    item.description = [count && `${String(count)} waiting`, row.review, row.description]
      .filter(Boolean)
      .join(" · ");
    item.tooltip = row.tooltip || row.label;
    item.iconPath = row.severity ? SEVERITY_ICONS[row.severity] : icon && new vscode.ThemeIcon(icon);
    item.contextValue = row.commands?.map(({ command }) => `${command};`).join("");
    if (row.location) {
      item.command = { command: "tiebreak.row.goTo", title: "Go There", arguments: [row.location] };
    }
    return item;
  }

  private foldOf(row: Row): vscode.TreeItemCollapsibleState {
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    if (row.children.length === 0) return None;
    if (row.kind === "dossier" && this.rows.length > MAX_EXPANDED) return Collapsed;
    const needsAttention = row.kind === "escalated" || waiting(row.children).length > 0;
    // A row keeps its first fold, and a new record may not be waiting yet when it is first listed.
    const isShortLedger = row.kind === "records" && row.children.length <= MAX_EXPANDED;
    return needsAttention || isShortLedger || row.kind === "dossier" ? Expanded : Collapsed;
  }
}

/** While VS Code draws the rows again, it cannot say whose button was clicked. */
async function onRow(row: Row | undefined, act: (commands: Command[]) => Promise<void>): Promise<void> {
  if (row) await act(row.commands ?? []);
  else void vscode.window.showWarningMessage("The list changed as you clicked, so nothing was done. Click again.");
}

function stateName(state: ServerState): string {
  if (state.is !== "running") return state.is;
  if (state.isChecking) return "starting";
  return state.dossiers > 0 ? "clear" : "empty";
}

/** A row keeps its id while the text changes, and with that whether it is folded. */
function identified(rows: Row[], parent: string): Row[] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const name = `${parent}/${row.id ?? row.label}`;
    const earlier = seen.get(name) ?? 0;
    seen.set(name, earlier + 1);
    const id = `${name}#${String(earlier)}`;
    return { ...row, id, children: identified(row.children, id) };
  });
}
