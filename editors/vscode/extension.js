// Runs `wickmoor lsp` for the KDL files that are open. The server does all the rest.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {InstanceType<typeof LanguageClient> | undefined} */
let client;

async function activate() {
  const command = vscode.workspace.getConfiguration("wickmoor").get("path", "wickmoor");
  const documentSelector = [{ scheme: "file", language: "kdl" }];
  client = new LanguageClient("wickmoor", "Wickmoor", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch (error) {
    vscode.window.showErrorMessage(`Cannot run "${command} lsp". Set wickmoor.path to the program's path. ${error}`);
  }
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

module.exports = { activate, deactivate };
