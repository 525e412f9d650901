import type { Command, Location } from "vscode-languageclient/node";

/** One line of the Conflicts view, as the server's `lsp/tree.py` makes it. All text is plain. */
export interface Row {
  kind: string;
  label: string;
  description: string;
  tooltip: string;
  children: Row[];
  id?: string;
  location?: Location;
  commands?: Command[];
  severity?: "error" | "warning" | "info" | "hint" | null;
  waiting?: boolean;
  /** Of a dossier: how much a model has read. */
  review?: string;
}

export interface Overview {
  rows: Row[];
  dossiers: number;
  isChecking: boolean;
  gauges: { brief: string; detail: string }[];
  backend: { name: string | null; detail: string };
}

export type ServerState =
  | { is: "starting" }
  | { is: "stopped"; problem: string }
  | ({ is: "running" } & Overview);

/** The rows that wait for a person, at any depth. */
export function waiting(rows: Row[]): Row[] {
  return rows.flatMap((row) => (row.waiting ? [row] : waiting(row.children)));
}

/** Lenses, pickers and the status bar would draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll(/\$\((?=[\w~-]+\))/g, "\\$&");
}
