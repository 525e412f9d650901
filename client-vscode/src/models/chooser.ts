import * as vscode from "vscode";
import { MessageType, type ShowMessageParams } from "vscode-languageclient/node";
import type { Server } from "../server";
import { MODEL_SETTINGS, type ModelSettings, modelSettings } from "../settings";
import type { Keys } from "./keys";
import { Abandoned, askForModel } from "./questions";

export const CHOOSE = { title: "Choose a Model…", command: "tiebreak.chooseModel" };
// The server ends a message with this where another model would help.
const REMEDY = new RegExp(` ?To set up a model, run ${CHOOSE.title}`, "g");
const [CHANGE, KEEP] = ["Change…", "Save Anyway"];

export function withoutRemedy(message: string): string {
  return message.replaceAll(REMEDY, "");
}

/** Shows a message of the server's, with a button in place of its advice to choose a model. */
export async function showMessage({ type, message }: ShowMessageParams): Promise<void> {
  const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
  const show =
    type === MessageType.Error
      ? showErrorMessage
      : type === MessageType.Warning
        ? showWarningMessage
        : showInformationMessage;
  const text = withoutRemedy(message);
  if (await show(text, ...(text === message ? [] : [CHOOSE.title]))) {
    await vscode.commands.executeCommand(CHOOSE.command);
  }
}

/** A choice is tried before it is saved, so a mistake does not replace a model that works. */
export async function chooseModel(server: Server, earlier?: ModelSettings): Promise<void> {
  if (!vscode.workspace.isTrusted) {
    void vscode.window.showErrorMessage("No model is asked in an untrusted workspace. Trust it first.");
    return;
  }
  try {
    await server.models.refresh();
    const chosen = await askForModel(server.models.offered, server.keys, earlier);
    const { works, message } =
      chosen.backend === "none"
        ? { works: true, message: "Tiebreak will ask no model." }
        : await tried(server, chosen);
    if (works) {
      await save(chosen, server.keys);
      void vscode.window.showInformationMessage(message);
      return;
    }
    const next = await vscode.window.showErrorMessage(withoutRemedy(message), CHANGE, KEEP);
    if (next === KEEP) await save(chosen, server.keys);
    if (next === CHANGE) await chooseModel(server, chosen);
  } catch (error) {
    if (!(error instanceof Abandoned)) throw error;
  }
}

function tried(server: Server, chosen: ModelSettings) {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: "Trying the model, with a question that holds none of your text",
    cancellable: true,
  };
  return vscode.window.withProgress(options, async (_, token) => {
    const settings = { ...chosen, timeout: modelSettings().timeout };
    return server
      .request<{ works: boolean; message: string }>("tiebreak/tryModel", settings, token)
      .finally(() => {
        if (token.isCancellationRequested) throw new Abandoned();
      });
  });
}

async function save(chosen: ModelSettings, keys: Keys): Promise<void> {
  const update = (name: string, value: unknown) =>
    vscode.workspace
      .getConfiguration("tiebreak")
      .update(name, value === "" ? undefined : value, vscode.ConfigurationTarget.Global);
  // Settings are written one by one, and no request may go to half of a set-up.
  await update("backend", "none");
  for (const name of MODEL_SETTINGS) await update(name, chosen[name]);
  if (chosen.storedKey !== undefined) await keys.store(chosen, chosen.storedKey);
  await update("backend", chosen.backend);
}
