const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// Other programs use the ending .rules too, so the text decides.
const SOW_LINE = /^[ \t]*(game[ \t]+["“]|extends[ \t]+\S|board[ \t].*\brows?\b)/im;

/**
 * Starts `sow lsp`.
 * @param {import("vscode").ExtensionContext} context
 * @returns {Promise<void>}
 */
function startServer(context) {
  const command = vscode.workspace.getConfiguration("sow").get("path", "sow");
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.rules");
  const options = { documentSelector: [{ language: "sow" }], synchronize: { fileEvents } };
  const client = new LanguageClient("sow", "sow", { command, args: ["lsp"] }, options);
  context.subscriptions.push(fileEvents, client);
  return client.start();
}

/**
 * Recognises rules files, and starts the server for the first.
 * @param {import("vscode").ExtensionContext} context
 */
function activate(context) {
  /** @type {Promise<void> | undefined} */
  let server;
  // Each is claimed only once, so that the user can still choose another language for it.
  const claimed = new WeakSet();
  /** @param {import("vscode").TextDocument} document */
  const consider = (document) => {
    if (document.languageId === "sow") {
      claimed.add(document);
      server ??= startServer(context);
    } else if (!claimed.has(document) && document.uri.path.endsWith(".rules") && SOW_LINE.test(document.getText())) {
      // This opens it anew, as a document in our language.
      vscode.languages.setTextDocumentLanguage(document, "sow");
    }
  };
  const { workspace } = vscode;
  context.subscriptions.push(workspace.onDidOpenTextDocument(consider), workspace.onDidSaveTextDocument(consider));
  workspace.textDocuments.forEach(consider);
}

module.exports = { activate };
