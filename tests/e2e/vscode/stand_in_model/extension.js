// Passes each prompt to the `ModelServer` at STAND_IN_MODEL_URL, and streams its answer back.
const vscode = require("vscode");

const MODELS = [
  { id: "large", name: "Stand-in Large", maxInputTokens: 100_000 },
  { id: "small", name: "Stand-in Small", maxInputTokens: 9_000 },
  // VS Code asks the user before an extension may use this one, as it does for Copilot's.
  { id: "guarded", name: "Stand-in Guarded", maxInputTokens: 50_000, requiresAuthorization: true },
];
const ERRORS = { 403: "NoPermissions", 404: "NotFound", 429: "Blocked" };

const provider = {
  provideLanguageModelChatInformation: () =>
    MODELS.map((each) => ({
      ...each,
      family: each.id,
      version: "1",
      maxOutputTokens: 4_000,
      capabilities: {},
    })),

  // The small model's tokens are far shorter than Tiebreak's estimate.
  provideTokenCount: async (model, text) => Math.ceil(text.length * (model.id === "small" ? 9 : 0.25)),

  async provideLanguageModelChatResponse(model, messages, _options, progress, token) {
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    const text = messages.flatMap(({ content }) => content.map(({ value }) => value)).join("\n");
    const response = await fetch(`${process.env.STAND_IN_MODEL_URL}/editor`, {
      method: "POST",
      body: JSON.stringify({ model: model.id, text }),
      signal: stop.signal,
    });
    const reply = await response.json();
    if (reply.error) {
      const make = vscode.LanguageModelError[ERRORS[response.status]] ?? Error;
      throw make(reply.error.message);
    }
    for (const piece of reply.text.match(/.{1,40}/gsu) ?? []) {
      progress.report(new vscode.LanguageModelTextPart(piece));
    }
    if (reply.breaksOff) throw new Error("The connection was lost");
  },
};

exports.activate = (context) => {
  context.subscriptions.push(vscode.lm.registerLanguageModelChatProvider("stand-in", provider));
};
