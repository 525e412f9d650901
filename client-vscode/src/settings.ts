import * as vscode from "vscode";

/** What the server is told at start-up, and again whenever it changes. */
export interface ServerOptions {
  settings: Record<"backend" | "model" | "baseUrl" | "executable", string | undefined> & {
    reviewOnSave: boolean | undefined;
    dailyCalls: unknown;
  };
  trusted: boolean;
  checkFolders: boolean;
  codeLens: boolean;
  snippets: false; // the extension contributes them itself
  overview: true;
}

/**
 * The user's own value. A workspace's is ignored, so that a cloned repository cannot choose what
 * runs. So is the default, which would hide the user's config file and environment.
 */
function userValue(name: string): unknown {
  return vscode.workspace.getConfiguration("tiebreak").inspect(name)?.globalValue;
}

function userSwitch(name: string): boolean | undefined {
  const value = userValue(name);
  return typeof value === "boolean" ? value : undefined;
}

export function userSetting(name: string): string | undefined {
  const value = userValue(name);
  return typeof value === "string" && value.trim() ? value.trim() : undefined;
}

export function serverOptions(): ServerOptions {
  // These two only choose what is shown, so a workspace may set them.
  const shown = vscode.workspace.getConfiguration("tiebreak");
  return {
    settings: {
      backend: userSetting("backend"),
      model: userSetting("model"),
      baseUrl: userSetting("baseUrl"),
      executable: userSetting("executable"),
      reviewOnSave: userSwitch("reviewOnSave"),
      dailyCalls: userValue("dailyCalls"),
    },
    trusted: vscode.workspace.isTrusted,
    checkFolders: shown.get("checkFolders", true),
    codeLens: shown.get("codeLens", true),
    snippets: false,
    overview: true,
  };
}
