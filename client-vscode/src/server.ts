import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ShowMessageNotification,
} from "vscode-languageclient/node";
import { Client } from "./client";
import { showMessage } from "./models/chooser";
import { type ChatRequest, EditorModels } from "./models/editor";
import { Keys } from "./models/keys";
import type { Overview, ServerState } from "./overview";
import { Problem, report } from "./problem";
import { findProgram, ownEnvironment } from "./install/program";
import { serverOptions } from "./settings";

// A program that never answers must not block every later restart.
const START_TIMEOUT_MS = 60_000;

/** Keeps at most one language server running, and tells the user when there is none. */
export class Server {
  readonly models: EditorModels;
  readonly keys: Keys;
  private readonly options = () => serverOptions(this.models.offered, this.keys);
  private client: Client | undefined;
  private pending = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly show: (state: ServerState) => void,
  ) {
    this.models = new EditorModels(context, () => void this.sendOptions());
    this.keys = new Keys(context, () => void this.sendOptions());
  }

  restart(): Promise<void> {
    return this.inTurn(async () => {
      this.show({ is: "starting" });
      await this.stopClient();
      await this.start();
    });
  }

  rebuild(): Promise<void> {
    return this.inTurn(async () => {
      const environment = ownEnvironment(this.context, this.log);
      if (!environment) {
        void vscode.window.showInformationMessage(
          "There is nothing to rebuild: this server comes from tiebreak.path or from a checkout.",
        );
        return;
      }
      this.show({ is: "starting" });
      await this.stopClient();
      await environment.rebuild();
      await this.start();
      void vscode.window.showInformationMessage("Tiebreak's environment has been rebuilt.");
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopClient());
  }

  sendOptions(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.client?.isRunning()) return;
      await this.client.sendNotification(DidChangeConfigurationNotification.type, {
        settings: this.options(),
      });
    });
  }

  async request<T>(method: string, params: object, token: vscode.CancellationToken): Promise<T> {
    await this.pending;
    if (!this.client?.isRunning()) throw new Error("Tiebreak's server is not running.");
    return this.client.sendRequest<T>(method, params, token);
  }

  /** Runs steps one after another, so that two restarts never leave two servers. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    this.pending = this.pending.then(step).catch((error: unknown) => {
      this.fail(error instanceof Problem ? error : new Problem(`Tiebreak: ${String(error)}`));
    });
    return this.pending;
  }

  private async start(): Promise<void> {
    const program = await findProgram(this.context, this.log);
    if (await this.starts(program)) return;
    const environment = ownEnvironment(this.context, this.log);
    if (environment && !(await environment.works())) {
      await environment.rebuild();
      if (await this.starts(program)) return;
    }
    const remedy = environment
      ? 'run "Tiebreak: Rebuild the Python Environment"'
      : "set tiebreak.path to another program";
    throw new Problem(`Tiebreak could not start "${program}". See the log for the cause, or ${remedy}.`);
  }

  private async starts(program: string): Promise<boolean> {
    this.log.info(`Starting ${program}`);
    this.client = new Client(program, this.options, this.keys.censoring(this.log), () => {
      this.fail(new Problem("Tiebreak's server stopped. See the log for the cause, then restart it."));
    });
    this.client.onNotification("tiebreak/overview", (overview: Overview) => {
      this.show({ is: "running", ...overview });
    });
    this.client.onNotification(ShowMessageNotification.type, (params) => void showMessage(params));
    this.client.onRequest("tiebreak/chat", (request: ChatRequest, token: vscode.CancellationToken) =>
      this.models.chat(request, token),
    );
    // The client logs why a start failed, but does not always reject.
    const started = this.client.start().catch(() => undefined);
    await Promise.race([started, setTimeout(START_TIMEOUT_MS)]);
    if (this.client.isRunning()) return true;
    await this.stopClient();
    return false;
  }

  private async stopClient(): Promise<void> {
    await this.client?.dispose();
    this.client = undefined;
  }

  private fail(problem: Problem): void {
    this.log.error(problem.message);
    this.show({ is: "stopped", problem: problem.message });
    void report(problem);
  }
}
