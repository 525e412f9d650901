import * as vscode from "vscode";
import type { Offered } from "./models/editor";
import type { Keys } from "./models/keys";

/** What belongs to one back end, and is replaced along with it. */
export const MODEL_SETTINGS = ["model", "baseUrl", "executable", "contextTokens"] as const;

export interface ModelSettings {
  backend?: string;
  model?: string;
  baseUrl?: string;
  executable?: string;
  contextTokens?: number;
  timeout?: number;
  storedKey?: string; // no setting: it comes from the secret storage
}

/** What the server is told at start-up, and again whenever it changes. */
export interface ServerOptions {
  settings: ModelSettings & { reviewOnSave: boolean | undefined; dailyCalls: unknown };
  languageModels: Offered[];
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

function userNumber(name: string): number | undefined {
  const value = userValue(name);
  return typeof value === "number" ? value : undefined;
}

export function modelSettings(): ModelSettings {
  return {
    backend: userSetting("backend"),
    model: userSetting("model"),
    baseUrl: userSetting("baseUrl"),
    executable: userSetting("executable"),
    contextTokens: userNumber("contextTokens"),
    timeout: userNumber("timeout"),
  };
}

export function serverOptions(languageModels: Offered[], keys: Keys): ServerOptions {
  const model = modelSettings();
  // These two only choose what is shown, so a workspace may set them.
  const shown = vscode.workspace.getConfiguration("tiebreak");
  return {
    settings: {
      ...model,
      storedKey: keys.for(model),
      reviewOnSave: userSwitch("reviewOnSave"),
      dailyCalls: userValue("dailyCalls"),
    },
    languageModels,
    trusted: vscode.workspace.isTrusted,
    checkFolders: shown.get("checkFolders", true),
    codeLens: shown.get("codeLens", true),
    snippets: false,
    overview: true,
  };
}
