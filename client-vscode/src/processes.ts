import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import which from "which";
import { Problem } from "./problem";
import { userSetting } from "./settings";

/** Where, and with which variables, every program is run. */
export function surroundings(): { cwd: string; env: NodeJS.ProcessEnv } {
  // These could lead Python to a workspace's modules, or to another version's.
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(?:PATH|PYTHONPATH|PYTHONHOME)$/i.test(name),
  );
  // Windows looks for programs in the working directory, so that must not be the workspace.
  return { cwd: homedir(), env: { ...Object.fromEntries(kept), PATH: searchPath() } };
}

/** Gives the program's output. A failure's message ends with its error output. */
export async function run(program: string, args: string[], signal?: AbortSignal): Promise<string> {
  const options = { ...surroundings(), signal, windowsHide: true, maxBuffer: 2 ** 24 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** As `run`, for a command that acts on the folder that it runs in. That must be a trusted one. */
export async function runIn(cwd: string, program: string, args: string[]): Promise<string> {
  const options = { ...surroundings(), cwd, windowsHide: true };
  return (await promisify(execFile)(program, args, options)).stdout;
}

export async function allOnPath(name: string): Promise<string[]> {
  const found = await which(name, { all: true, nothrow: true, path: searchPath() || homedir() });
  return (found ?? []).filter((file) => !isUntrusted(file));
}

/** The program that one of the user's settings names, if it is set. */
export async function configuredProgram(name: string): Promise<string | undefined> {
  const given = userSetting(name);
  if (given === undefined) return undefined;
  const setting = `tiebreak.${name}`;
  const expanded = given.replace(/^~(?=[/\\])/, homedir);
  if (path.isAbsolute(expanded) && isUntrusted(expanded)) {
    throw new Problem(
      `Tiebreak will not run "${given}", since it lies in an untrusted workspace. ` +
        `Trust the workspace, or clear the ${setting} setting.`,
      setting,
    );
  }
  const isUsable = path.isAbsolute(expanded) || expanded === path.basename(expanded);
  const [program] = isUsable ? await allOnPath(expanded) : [];
  if (program) return program;
  throw new Problem(
    `Tiebreak found no program at "${given}". ` +
      `Give a full path in the ${setting} setting, or clear it.`,
    setting,
  );
}

export function isUntrusted(file: string): boolean {
  if (vscode.workspace.isTrusted) return false;
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  return folders.flatMap(spellings).some((folder) =>
    spellings(file).some((spelling) => {
      const way = path.relative(folder, spelling);
      return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
    }),
  );
}

function spellings(file: string): string[] {
  return existsSync(file) ? [file, realpathSync(file)] : [file];
}

/** An editor that was started from a shell may have the workspace's own `.venv` on its PATH. */
function searchPath(): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.filter((each) => path.isAbsolute(each) && !isUntrusted(each)).join(path.delimiter);
}
