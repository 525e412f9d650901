import * as vscode from "vscode";
import { runIn } from "./processes";

const AGENTS = [
  { label: "Claude Code", name: "claude" },
  { label: "Codex", name: "codex" },
  { label: "Cursor", name: "cursor" },
  { label: "Copilot", name: "copilot" },
];
const WAYS = [
  { label: "Set up", detail: "The agent hears of each conflict that it introduces.", flags: [] },
  {
    label: "Set up with reviews",
    detail: "It also reviews the plans that it changed, which uses its tokens.",
    flags: ["--review"],
  },
  { label: "Remove", detail: "Take Tiebreak's skill and hooks out again.", flags: ["--undo"] },
];
const [APPLY, SHOW] = ["Make the Changes", "Show Them First"];

/** Runs `tiebreak setup`, so that the editor and the terminal write the same files. */
export async function setUpAgent(findProgram: () => Promise<string>): Promise<void> {
  const { window, workspace } = vscode;
  const folders = workspace.workspaceFolders ?? [];
  if (!workspace.isTrusted || folders.length === 0) {
    void window.showErrorMessage("To set up a coding agent, open a project's folder and trust it.");
    return;
  }
  const folder = folders.length === 1 ? folders[0] : await window.showWorkspaceFolderPick();
  const agent = folder && (await window.showQuickPick(AGENTS, { title: "Which coding agent?" }));
  const way = agent && (await window.showQuickPick(WAYS, { title: `Tiebreak in ${agent.label}` }));
  if (!folder || !agent || !way) return;

  const program = await findProgram();
  const setup = (...flags: string[]) =>
    runIn(folder.uri.fsPath, program, ["setup", agent.name, ...way.flags, ...flags]);
  try {
    const diff = await setup("--diff");
    if (diff) {
      const question = `This changes the skills and hooks of ${agent.label} in ${folder.name}.`;
      let choice = await window.showInformationMessage(question, APPLY, SHOW);
      if (choice === SHOW) {
        await window.showTextDocument(
          await workspace.openTextDocument({ language: "diff", content: diff }),
        );
        choice = await window.showInformationMessage(question, APPLY);
      }
      if (choice !== APPLY) return;
    }
    void window.showInformationMessage((await setup()).trim().replaceAll(/\.?\r?\n/g, ". "));
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    void window.showErrorMessage(stderr ? stderr.replace(/^Error: /, "") : message);
  }
}
