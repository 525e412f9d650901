import * as vscode from "vscode";
import { setUpAgent } from "./agents";
import { CHOOSE, chooseModel } from "./models/chooser";
import { findProgram } from "./install/program";
import { Server } from "./server";
import { Status } from "./status";
import { ConflictsView } from "./view";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Tiebreak", { log: true });
  const view = new ConflictsView();
  const status = new Status();
  const server = new Server(context, log, (state) => {
    view.show(state);
    status.show(state);
  });
  running = server;
  context.subscriptions.push(
    log,
    status.item,
    ...view.disposables,
    vscode.commands.registerCommand("tiebreak.restart", () => server.restart()),
    vscode.commands.registerCommand("tiebreak.rebuildEnvironment", () => server.rebuild()),
    vscode.commands.registerCommand(CHOOSE.command, () => chooseModel(server)),
    vscode.commands.registerCommand("tiebreak.showLog", () => {
      log.show();
    }),
    vscode.commands.registerCommand("tiebreak.setUpHook", () =>
      setUpAgent(() => findProgram(context, log)),
    ),
    vscode.commands.registerCommand("tiebreak.openExample", async () => {
      const file = vscode.Uri.joinPath(context.extensionUri, "walkthrough", "example.md");
      const content = (await vscode.workspace.fs.readFile(file)).toString();
      const document = await vscode.workspace.openTextDocument({ language: "markdown", content });
      await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
    }),
    // Trust changes which programs may run, and the PATH that the server is given.
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      const affects = (name: string) => change.affectsConfiguration(name);
      if (affects("tiebreak.path") || affects("tiebreak.python")) await server.restart();
      else if (affects("tiebreak")) await server.sendOptions();
    }),
  );
  // Not awaited: Show Log must work while the server is being set up.
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
