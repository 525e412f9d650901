import type * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  RevealOutputChannelOn,
  WorkDoneProgressCancelNotification,
} from "vscode-languageclient/node";
import { executeCommand } from "./commands";
import { withoutIcons } from "./overview";
import { surroundings } from "./processes";
import { RunningCalls } from "./progress";
import type { ServerOptions } from "./settings";

/** The connection to one `tiebreak server` process. */
export class Client extends LanguageClient {
  private readonly calls = new RunningCalls((token) =>
    this.sendNotification(WorkDoneProgressCancelNotification.type, { token }),
  );

  constructor(
    program: string,
    serverOptions: () => ServerOptions,
    log: vscode.LogOutputChannel,
    onCrash: () => void,
  ) {
    super(
      "tiebreak",
      "Tiebreak",
      { command: program, args: ["server", "--stdio"], options: surroundings() },
      {
        documentSelector: [
          { language: "markdown", scheme: "file" },
          { language: "markdown", scheme: "untitled" },
        ],
        initializationOptions: serverOptions,
        middleware: {
          executeCommand,
          handleWorkDoneProgress: (token, progress, next) => {
            this.calls.show(token, progress);
            if (progress.kind === "end") next(token, progress); // so that it forgets the token
          },
          provideCodeLenses: async (document, token, next) => {
            const lenses = await next(document, token);
            for (const { command } of lenses ?? []) {
              if (command) command.title = withoutIcons(command.title);
            }
            return lenses;
          },
        },
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue }),
          closed: () => {
            if (this.isRunning()) onCrash();
            return { action: CloseAction.DoNotRestart };
          },
        },
      },
    );
  }

  /** Never fails: a server that is still starting, or too stuck to shut down, is killed. */
  override stop(timeout?: number): Promise<void> {
    this.calls.dispose();
    return super.stop(timeout).catch(() => undefined);
  }

  /** Logs only: the library's pop-ups come several at a time, and none says what to do. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
