const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/**
 * Starts `sow lsp` for rules files.
 * @param {import("vscode").ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  const command = vscode.workspace.getConfiguration("sow").get("path", "sow");
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.rules");
  const options = { documentSelector: [{ language: "sow" }], synchronize: { fileEvents } };
  const client = new LanguageClient("sow", "sow", { command, args: ["lsp"] }, options);
  context.subscriptions.push(fileEvents, client);
  await client.start();
}

module.exports = { activate };
