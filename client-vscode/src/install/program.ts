import { existsSync } from "node:fs";
import type * as vscode from "vscode";
import { Problem } from "../problem";
import { configuredProgram, isUntrusted } from "../processes";
import { userSetting } from "../settings";
import { Environment } from "./environment";

/** The build fills in one: `make vsix` the wheel that it packs, `make vscode` its own program. */
declare const WHEEL: string;
declare const CHECKOUT_PROGRAM: string;

/** None if the server is the user's own, or a checkout's. */
export function ownEnvironment(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Environment | undefined {
  if (!WHEEL || userSetting("path")) return undefined;
  const pins = context.asAbsolutePath("dist/constraints.txt");
  const cargo = { wheel: context.asAbsolutePath(WHEEL), pins };
  return new Environment(context.globalStorageUri.fsPath, cargo, log);
}

/** The `tiebreak` to run. One that merely lies on PATH may be the other project of that name. */
export async function findProgram(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<string> {
  const configured = await configuredProgram("path");
  if (configured) return configured;
  const environment = ownEnvironment(context, log);
  if (environment) return environment.prepare();
  if (!existsSync(CHECKOUT_PROGRAM)) {
    throw new Problem(
      'The checkout that this extension was built in has no server. Run "make vscode" there again, ' +
        "or set tiebreak.path to the program.",
    );
  }
  if (isUntrusted(CHECKOUT_PROGRAM)) {
    throw new Problem(
      "Tiebreak will not run its server, since that lies in this untrusted workspace. Trust the " +
        'workspace, or install the extension that "make vsix" builds.',
    );
  }
  return CHECKOUT_PROGRAM;
}
