// Runs `check-op-params lsp` for C and C++ files. The manifest keeps this from being loaded in a
// workspace that is not trusted.
const { execFile } = require('node:child_process');
const { promisify } = require('node:util');
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

const NAME = 'check-op-params';
const SECTION = 'checkOpParams';

/** @type {LanguageClient | undefined} */
let client;

// Starts and stops take turns, however fast the settings change.
let latest = Promise.resolve();

/**
 * @param {string} command
 * @param {NodeJS.ErrnoException} error
 */
async function explainFailure(command, error) {
  const cause = error.code === 'ENOENT' ? 'was not found' : `does not run (${error.message.trim()})`;
  const choice = await vscode.window.showErrorMessage(
    `The command '${command}' ${cause}. Install ${NAME}, or set ${SECTION}.path to it.`,
    'Open Settings',
  );
  if (choice) {
    await vscode.commands.executeCommand('workbench.action.openSettings', `${SECTION}.path`);
  }
}

async function start() {
  const settings = vscode.workspace.getConfiguration(SECTION);
  const command = settings.get('path', NAME) || NAME;
  const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  try {
    await promisify(execFile)(command, ['--version'], { cwd, timeout: 30_000 });
  } catch (error) {
    // The message may stay open for ever, so it is not waited for.
    void explainFailure(command, /** @type {NodeJS.ErrnoException} */ (error));
    return;
  }
  client = new LanguageClient(
    SECTION,
    NAME,
    { command, args: ['lsp', ...settings.get('arguments', [])], options: { cwd } },
    { documentSelector: ['c', 'cpp'].map((language) => ({ scheme: 'file', language })) },
  );
  await client.start();
}

async function stop() {
  const stopped = client;
  client = undefined;
  await stopped?.dispose();
}

/** @param {() => Promise<void>} step */
function inTurn(step) {
  // A step that fails must not hold up the later ones. The client shows its own errors.
  latest = latest.then(step).catch(console.error);
  return latest;
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SECTION)) {
        void inTurn(stop);
        void inTurn(start);
      }
    }),
  );
  return inTurn(start);
}

function deactivate() {
  return inTurn(stop);
}

module.exports = { activate, deactivate };
