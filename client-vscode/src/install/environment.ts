import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock } from "proper-lockfile";
import * as vscode from "vscode";
import { Problem } from "../problem";
import { run } from "../processes";
import { findPython, probe } from "./python";

const [PROGRAMS, SUFFIX] = process.platform === "win32" ? ["Scripts", ".exe"] : ["bin", ""];
const PIP_INSTALL = ["-I", "-m", "pip", "install", "--no-input", "--disable-pip-version-check"];
const OFFLINE = /Retrying \(Retry|(?:Connection|Proxy|SSL)Error|timed out/;

type Say = (message: string) => void;

/**
 * The extension's own Python environment, made from the wheel that it carries.
 * Its path never changes, since a coding agent's hook may name the program in it.
 */
export class Environment {
  private readonly folder: string;
  private readonly python: string;
  private readonly program: string;
  private readonly receipt: string;

  constructor(
    private readonly storage: string,
    private readonly wheel: string,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.folder = path.join(storage, "server");
    this.python = path.join(this.folder, PROGRAMS, `python${SUFFIX}`);
    this.program = path.join(this.folder, PROGRAMS, `tiebreak${SUFFIX}`);
    this.receipt = path.join(this.folder, "receipt.txt");
  }

  /** Gives the program, once the environment holds this very wheel. */
  async prepare(): Promise<string> {
    if (await this.isCurrent()) return this.program;
    await vscode.window.withProgress(
      {
        location: vscode.ProgressLocation.Notification,
        title: existsSync(this.receipt) ? "Updating Tiebreak" : "Setting up Tiebreak",
        cancellable: true,
      },
      async (progress, token) => {
        const cancel = new AbortController();
        token.onCancellationRequested(() => {
          cancel.abort();
        });
        const say = (message: string) => {
          this.log.info(`Setting up: ${message}`);
          progress.report({ message });
        };
        try {
          await this.installOnce(say, cancel.signal);
        } catch (error) {
          throw cancel.signal.aborted
            ? new Problem("Setting up Tiebreak was cancelled, so plans are not checked.")
            : this.explained(error);
        }
      },
    );
    return this.program;
  }

  /** After an update, every open window comes here at the same moment. */
  private async installOnce(say: Say, signal: AbortSignal): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const options = {
      realpath: false,
      onCompromised: (error: Error) => {
        this.log.warn(error.message);
      },
    };
    let release: (() => Promise<void>) | undefined;
    while (!release) {
      release = await lock(this.folder, options).catch(async (error: unknown) => {
        if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
        say("waiting for another window");
        return setTimeout(2000, undefined, { signal });
      });
    }
    try {
      if (!(await this.isCurrent())) await this.install(say, signal);
    } finally {
      await release().catch(() => undefined);
    }
  }

  private async install(say: Say, signal: AbortSignal): Promise<void> {
    // Keeping an environment that worked lets an update succeed with no network.
    if (!existsSync(this.receipt) || (await probe(this.python, "import pip")) === undefined) {
      say("looking for Python");
      const python = await findPython();
      say(`making an environment with ${python}`);
      await run(python, ["-I", "-m", "venv", "--clear", this.folder], signal);
    }
    if (existsSync(this.receipt)) await writeFile(this.receipt, "");
    say("downloading the libraries that it needs");
    // Always by the wheel's path: the name on PyPI is someone else's.
    const install = (...flags: string[]) =>
      run(this.python, [...PIP_INSTALL, ...flags, this.wheel], signal);
    // Without --force-reinstall, pip passes over a wheel whose version it has.
    await install("--no-deps", "--force-reinstall");
    this.log.info(await install("--only-binary=:all:", "--retries=2"));
    await writeFile(this.receipt, await this.identity());
  }

  private async isCurrent(): Promise<boolean> {
    if (![this.receipt, this.program, this.python].every(existsSync)) return false;
    return (await readFile(this.receipt, "utf8")) === (await this.identity());
  }

  /** An upgrade of the system's Python leaves an environment without its libraries. */
  private async identity(): Promise<string> {
    const digest = createHash("sha256").update(await readFile(this.wheel));
    return `${digest.digest("hex")}\n${await realpath(this.python)}\n`;
  }

  private explained(error: unknown): Problem {
    if (error instanceof Problem) return error;
    const output = error instanceof Error ? error.message : String(error);
    this.log.error(output);
    if (OFFLINE.test(output)) {
      return new Problem(
        "Tiebreak could not reach the Python package index, which it needs once, for its " +
          "libraries. Check your network, or pip's proxy and index settings, and try again.",
      );
    }
    const missing = /No matching distribution found for (\S+)/.exec(output)?.[1];
    if (missing === undefined) {
      return new Problem(`Tiebreak could not set itself up in ${this.folder}. The log says why.`);
    }
    return new Problem(
      `The Python package index has no ${missing} for this Python. Check pip's index settings, ` +
        "or name another version in the tiebreak.python setting.",
      "tiebreak.python",
    );
  }
}
