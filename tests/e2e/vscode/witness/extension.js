// Says in a blank status item what the page does not show, so that a test can wait for it.
const { createHash } = require("node:crypto");
const vscode = require("vscode");

exports.activate = (context) => {
  const item = vscode.window.createStatusBarItem("seen");
  const seen = { settings: 0, round: 0, lensLines: 0, texts: {} };
  // A turn later, so that what Tiebreak shows for the same event reaches the page first.
  const report = (news) =>
    setTimeout(() => {
      item.accessibilityInformation = { label: JSON.stringify(Object.assign(seen, news)) };
      item.text = "\u200b";
      item.show();
    });
  const reportSettings = () => report({ settings: vscode.workspace.getConfiguration("witness").get("settings") });
  reportSettings();
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(reportSettings),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.languageId !== "markdown") return;
      seen.texts[document.uri.path] = createHash("sha1").update(document.getText()).digest("hex");
      report({});
    }),
    // The server answers in order, so by then it has seen all that came before.
    vscode.commands.registerCommand("witness.askForLenses", async () => {
      const uri = vscode.window.activeTextEditor?.document.uri;
      const lenses = uri ? await vscode.commands.executeCommand("vscode.executeCodeLensProvider", uri) : [];
      const lensLines = new Set(lenses.map(({ range }) => range.start.line)).size;
      report({ round: seen.round + 1, lensLines });
    }),
  );
};
