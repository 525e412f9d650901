import * as vscode from "vscode";
import { withoutIcons } from "../overview";
import { allOnPath } from "../processes";
import { type ModelSettings, modelSettings } from "../settings";
import type { Offered } from "./editor";
import type { Keys } from "./keys";

const TITLE = "Tiebreak: Choose a Model";
const PROGRAMS = { codex: "Codex CLI", claude: "Claude Code CLI" };
const APIS = {
  anthropic: { name: "Anthropic", url: "https://api.anthropic.com", example: "http://localhost:4000" },
  openai: { name: "OpenAI", url: "https://api.openai.com/v1", example: "http://localhost:11434/v1" },
};

/** Thrown when the user closes a question. */
export class Abandoned extends Error {}

interface Item extends vscode.QuickPickItem {
  setUp?: () => ModelSettings | Promise<ModelSettings>;
}

/** The user's answers as settings, none of them saved yet. `earlier` fills in the boxes. */
export async function askForModel(
  offered: Offered[],
  keys: Keys,
  earlier: ModelSettings = modelSettings(),
): Promise<ModelSettings> {
  const heading = (label: string) => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const of = (backend: string) => (earlier.backend === backend ? earlier : {});
  const programs = Object.entries(PROGRAMS).map(async ([backend, label]) => {
    const isFound = (await allOnPath(backend)).length > 0;
    return {
      label,
      description: isFound ? "with its own sign-in" : "not on PATH",
      setUp: () => askForProgram(backend, isFound, of(backend)),
    };
  });
  const items: Item[] = [
    heading("in this editor"),
    ...offered.map(({ id, vendor, name, maxInputTokens }) => ({
      label: withoutIcons(name),
      description: withoutIcons(`${vendor}, reads ${maxInputTokens.toLocaleString("en")} tokens`),
      setUp: () => ({ backend: "editor", model: `${vendor}/${id}` }),
    })),
    heading("programs"),
    ...(await Promise.all(programs)),
    heading("with an API key"),
    ...Object.entries(APIS).map(([backend, { name, url }]) => ({
      label: `${name}'s API`,
      setUp: () => askForServer(backend, url, keys, of(backend), true),
    })),
    heading("your own server"),
    ...Object.entries(APIS).map(([backend, { name, url, example }]) => ({
      label: `A server that speaks ${name}'s API`,
      description: backend === "openai" ? "Ollama, llama.cpp, vLLM, LM Studio" : "a gateway",
      setUp: async () => {
        const before = of(backend).baseUrl === url ? {} : of(backend);
        const address = await ask("The server's address.", before.baseUrl ?? example, faultInUrl);
        return askForServer(backend, address, keys, before, false);
      },
    })),
    heading(""),
    { label: "Automatic", description: "a program on PATH, or else the editor's model", setUp: () => ({ backend: "auto" }) },
    { label: "No model", description: "only the rules check your plans", setUp: () => ({ backend: "none" }) },
  ];
  if (!keys.isEmpty) items.push({ label: "Forget the stored API keys", setUp: () => forget(keys) });
  const placeHolder = offered.length
    ? "Which model should read your plans?"
    : "This editor offers no model of its own. Which other should read your plans?";
  const chosen = await vscode.window.showQuickPick(items, {
    title: TITLE,
    placeHolder,
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  if (!chosen?.setUp) throw new Abandoned();
  return chosen.setUp();
}

async function askForProgram(
  backend: string,
  isFound: boolean,
  before: ModelSettings,
): Promise<ModelSettings> {
  const executable =
    isFound && !before.executable
      ? ""
      : await ask(`The full path of ${backend}.`, before.executable, isFound ? undefined : needed);
  const model = await ask("The model's name, or nothing for the program's default.", before.model);
  return { backend, executable, model };
}

/** The address is always written out, or one in `config.toml` would get this key. */
async function askForServer(
  backend: string,
  baseUrl: string,
  keys: Keys,
  earlier: ModelSettings,
  isHosted: boolean,
): Promise<ModelSettings> {
  const before = earlier.baseUrl === baseUrl ? earlier : {};
  const model = isHosted
    ? await ask("The model's name, as the API spells it.", before.model, needed)
    : await ask("The model's name, or nothing if the server has only one.", before.model);
  const storedKey = await ask(
    `The API key${isHosted ? "" : ", or nothing if the server needs none"}. ` +
      "It is kept in the editor's secret storage.",
    before.storedKey ?? keys.for({ backend, baseUrl }),
    (key) => (/[^!-~]/.test(key) ? "Paste the key alone." : isHosted ? needed(key) : undefined),
    true,
  );
  keys.keepOutOfLogs(storedKey);
  if (isHosted) return { backend, baseUrl, model, storedKey };
  const tokens = await ask(
    "How many tokens the server lets the model hold, or nothing for a cautious guess.",
    before.contextTokens?.toString(),
    (text) => (!text || /^\d{4,8}$/.test(text) ? undefined : "Type a number, such as 32768."),
  );
  return { backend, baseUrl, model, storedKey, contextTokens: tokens ? Number(tokens) : undefined };
}

async function forget(keys: Keys): Promise<never> {
  await keys.forget();
  void vscode.window.showInformationMessage("Tiebreak has forgotten its API keys.");
  throw new Abandoned();
}

async function ask(
  prompt: string,
  value = "",
  faultIn: (text: string) => string | undefined = () => undefined,
  password = false,
): Promise<string> {
  const validateInput = (text: string) => faultIn(text.trim());
  const options = { title: TITLE, prompt, value, password, validateInput, ignoreFocusOut: true };
  const typed = await vscode.window.showInputBox(options);
  if (typed === undefined) throw new Abandoned();
  return typed.trim();
}

function needed(text: string): string | undefined {
  return text ? undefined : "This is needed. Press Escape to leave.";
}

function faultInUrl(text: string): string | undefined {
  if (!/^https?:\/\/\S+$/i.test(text) || !URL.canParse(text)) return "Start with http:// or https://.";
  const { username, password } = new URL(text);
  return username || password ? "Leave the key out of the address. It is asked for later." : undefined;
}
