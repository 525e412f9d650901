import * as vscode from "vscode";

export type Offered = Pick<vscode.LanguageModelChat, "id" | "vendor" | "name" | "maxInputTokens">;

export interface ChatRequest {
  vendor: string;
  id: string;
  text: string;
  isUnasked: boolean;
}

/** As the server's `backends/editor.py` reads it, which also puts each failure into words. */
interface Reply {
  text?: string;
  inputTokens?: number;
  outputTokens?: number;
  failure?: string;
  message?: string;
}

// A model may never end. The server refuses an answer well before this length.
const MAX_ANSWER_LENGTH = 500_000;
const JUSTIFICATION = "Tiebreak asks the model where your plans disagree.";

// Some forks of VS Code leave this API out.
const lm = vscode.lm as Partial<typeof vscode.lm> | undefined;

/** The editor's own language models. */
export class EditorModels {
  offered: Offered[] = [];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly onChange: () => void,
  ) {
    const listener = lm?.onDidChangeChatModels?.(() => void this.refresh());
    if (listener) context.subscriptions.push(listener);
    void this.refresh();
  }

  async refresh(): Promise<void> {
    const offered = (await select())
      .filter(({ maxInputTokens }) => maxInputTokens > 0)
      .map(({ id, vendor, name, maxInputTokens }) => ({ id, vendor, name, maxInputTokens }));
    if (JSON.stringify(offered) === JSON.stringify(this.offered)) return;
    this.offered = offered;
    this.onChange();
  }

  async chat(request: ChatRequest, cancel: vscode.CancellationToken): Promise<Reply> {
    const [model] = await select({ vendor: request.vendor, id: request.id });
    if (!model) return { failure: "NotFound" };
    // A request may make the editor ask for consent, which only the user's own action may do.
    // In VS Code 1.114 `canSendRequest` always says yes, so the model must also have answered before.
    const { globalState, languageModelAccessInformation: access } = this.context;
    const allowed = `allowed ${model.vendor}/${model.id}`;
    if (request.isUnasked && !(access.canSendRequest(model) && globalState.get(allowed))) {
      return { failure: "NotAllowedYet" };
    }
    const stop = new vscode.CancellationTokenSource();
    const link = cancel.onCancellationRequested(() => {
      stop.cancel();
    });
    try {
      const reply = await converse(model, request.text, stop);
      if (!reply.failure) await globalState.update(allowed, true);
      if (reply.failure === "NoPermissions") await globalState.update(allowed, undefined);
      return reply;
    } finally {
      link.dispose();
      stop.dispose();
    }
  }
}

async function select(which?: vscode.LanguageModelChatSelector): Promise<vscode.LanguageModelChat[]> {
  try {
    return (await lm?.selectChatModels?.(which)) ?? [];
  } catch {
    return [];
  }
}

async function converse(
  model: vscode.LanguageModelChat,
  prompt: string,
  stop: vscode.CancellationTokenSource,
): Promise<Reply> {
  const count = (text: string) => model.countTokens(text, stop.token).then(Math.ceil, () => 0);
  // The editor passes on a prompt of any length, and a provider may cut it in silence.
  const inputTokens = await count(prompt);
  if (inputTokens > model.maxInputTokens) return { failure: "TooLong", inputTokens };
  if (stop.token.isCancellationRequested) return { failure: "Cancelled" };
  let text = "";
  try {
    const messages = [vscode.LanguageModelChatMessage.User(prompt)];
    const response = await model.sendRequest(messages, { justification: JUSTIFICATION }, stop.token);
    for await (const fragment of response.text) {
      text += fragment;
      if (text.length > MAX_ANSWER_LENGTH) stop.cancel();
      if (stop.token.isCancellationRequested as boolean) break;
    }
    return { text, inputTokens, outputTokens: await count(text) };
  } catch (error) {
    return { text, inputTokens, outputTokens: await count(text), ...failureOf(error) };
  }
}

function failureOf(error: unknown): Reply {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return {
    failure: error instanceof vscode.LanguageModelError ? error.code : "Unknown",
    message: cause instanceof Error ? cause.message : String(cause),
  };
}
