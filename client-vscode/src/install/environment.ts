import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock } from "proper-lockfile";
import * as vscode from "vscode";
import { Problem } from "../problem";
import { userSetting } from "../settings";
import { type Cargo, explained, type Installer, installers, isOffline } from "./installers";
import { probe, Pythons } from "./python";

const [PROGRAMS, SUFFIX] = process.platform === "win32" ? ["Scripts", ".exe"] : ["bin", ""];

interface Work {
  say: (message: string) => void;
  signal: AbortSignal;
}

/**
 * The extension's own Python environment, made from the wheel that it carries.
 * Its path never changes, since a coding agent's hook may name the program in it.
 */
export class Environment {
  private readonly folder: string;
  private readonly python: string;
  private readonly program: string;
  /** Three lines: a digest of the cargo, the Python that it runs on, and the setting for that. */
  private readonly receipt: string;

  constructor(
    private readonly storage: string,
    private readonly cargo: Cargo,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.folder = path.join(storage, "server");
    this.python = path.join(this.folder, PROGRAMS, `python${SUFFIX}`);
    this.program = path.join(this.folder, PROGRAMS, `tiebreak${SUFFIX}`);
    this.receipt = path.join(this.folder, "receipt.txt");
  }

  /** Gives the program, once the environment holds this very wheel. */
  async prepare(): Promise<string> {
    if ((await this.state()) === "current") return this.program;
    await this.alone(existsSync(this.receipt) ? "Updating Tiebreak" : "Setting up Tiebreak", async (work) => {
      // Another window may have done it meanwhile.
      const state = await this.state();
      if (state === "unfit" || (state === "older" && !(await this.update(work)))) await this.build(work);
    });
    return this.program;
  }

  /** Too slow to ask at each start. */
  async works(): Promise<boolean> {
    return (await probe(this.python, "import tiebreak.cli, tiebreak.lsp.main")) !== undefined;
  }

  rebuild(): Promise<void> {
    return this.alone("Rebuilding Tiebreak's environment", (work) => this.build(work));
  }

  /** In place, which needs no network unless the libraries have changed. */
  private async update({ say, signal }: Work): Promise<boolean> {
    say("updating its environment");
    let failure: unknown;
    for (const installer of await installers(signal)) {
      failure = await this.failureOf(() => this.fill(installer), signal);
      if (!failure) return true;
    }
    if (isOffline(failure)) throw failure;
    return false;
  }

  /** The environment that was there comes back if no new one can be made. */
  private async build(work: Work): Promise<void> {
    const earlier = `${this.folder}.earlier`;
    if (existsSync(this.receipt)) {
      await remove(earlier);
      await rename(this.folder, earlier);
    }
    try {
      await this.tryEachPython(work);
    } catch (error) {
      await remove(this.folder);
      if (existsSync(earlier)) await rename(earlier, this.folder);
      throw error;
    }
    await remove(earlier).catch(() => undefined);
  }

  private async tryEachPython({ say, signal }: Work): Promise<void> {
    const attempt = (installer: Installer, base?: string) =>
      this.failureOf(async () => {
        say(`making an environment with ${base ?? "a Python of uv's own"}`);
        await remove(this.folder);
        await installer.create(base, this.folder);
        say(`downloading the libraries that it needs, with ${installer.name}`);
        await this.fill(installer);
      }, signal);

    say("looking for Python");
    const [pythons, tools] = await Promise.all([Pythons.find(), installers(signal)]);
    const failures: unknown[] = [];
    for await (const python of pythons.usable()) {
      let failure: unknown;
      for (const installer of tools) {
        failure = await attempt(installer, python);
        if (!failure) return;
      }
      if (isOffline(failure)) throw failure; // another Python would fare no better
      failures.push(failure);
    }
    const uv = tools.find(({ name }) => name === "uv");
    if (uv && !pythons.configured && !(await attempt(uv))) return;
    throw failures.length > 0 ? failures[0] : pythons.noneIsUsable();
  }

  private async fill(installer: Installer): Promise<void> {
    await installer.install(this.python, this.cargo);
    if (!(await this.works())) throw new Error(`The server does not load in ${this.python}.`);
    await writeFile(this.receipt, (await this.identity()).join("\n"));
  }

  private async failureOf(step: () => Promise<void>, signal: AbortSignal): Promise<unknown> {
    try {
      await step();
      return undefined;
    } catch (error) {
      signal.throwIfAborted();
      this.log.warn(String(error));
      return error;
    }
  }

  /** An upgrade of the system's Python leaves an environment without its libraries. */
  private async state(): Promise<"current" | "older" | "unfit"> {
    if (![this.receipt, this.program, this.python].every(existsSync)) return "unfit";
    const [cargo, python, setting] = await this.identity();
    const [hasCargo, hasPython, hasSetting] = (await readFile(this.receipt, "utf8")).split("\n");
    if (python !== hasPython || setting !== hasSetting) return "unfit";
    return cargo === hasCargo ? "current" : "older";
  }

  private async identity(): Promise<string[]> {
    const digest = createHash("sha256");
    for (const file of [this.cargo.wheel, this.cargo.pins]) digest.update(await readFile(file));
    return [digest.digest("hex"), await realpath(this.python), userSetting("python") ?? ""];
  }

  /** With progress, and under a lock: after an update, every window comes here at the same moment. */
  private async alone(title: string, task: (work: Work) => Promise<void>): Promise<void> {
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    await vscode.window.withProgress(options, async (progress, token) => {
      const cancel = new AbortController();
      token.onCancellationRequested(() => {
        cancel.abort();
      });
      const say = (message: string) => {
        this.log.info(`Setting up: ${message}`);
        progress.report({ message });
      };
      let release: (() => Promise<void>) | undefined;
      try {
        release = await this.lock({ say, signal: cancel.signal });
        await task({ say, signal: cancel.signal });
      } catch (error) {
        if (cancel.signal.aborted) {
          throw new Problem("Setting up Tiebreak was cancelled, so plans are not checked.");
        }
        if (!(error instanceof Problem)) this.log.error(String(error));
        throw explained(error, this.folder);
      } finally {
        await release?.().catch(() => undefined);
      }
    });
  }

  private async lock({ say, signal }: Work): Promise<() => Promise<void>> {
    await mkdir(this.storage, { recursive: true });
    const onCompromised = (error: Error) => {
      this.log.warn(error.message);
    };
    for (;;) {
      try {
        return await lock(this.folder, { realpath: false, onCompromised });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
        say("waiting for another window");
        await setTimeout(2000, undefined, { signal });
      }
    }
  }
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}
