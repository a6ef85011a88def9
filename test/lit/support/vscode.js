// usage: vscode.js CODE_SERVER CHROMIUM VSIX FOLDER
// Drives a real VS Code, on loopback, in a folder with op.c. Prints what the user sees.
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { chromium } = require('playwright-core');

const [codeServer, browserPath, vsix, folder] = process.argv.slice(2);
const STATE = ['--user-data-dir', path.resolve('user'), '--extensions-dir', path.resolve('extensions')];
const PATIENCE = 90_000;

// It leaves a file behind, so that the test knows whether anything was started.
const COMMAND = path.resolve('command');
const STARTED = path.resolve('started');

const USER_SETTINGS = {
  'files.autoSave': 'off',
  'telemetry.telemetryLevel': 'off',
  'workbench.startupEditor': 'none',
  'security.workspace.trust.enabled': true,
  'security.workspace.trust.startupPrompt': 'never',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'chat.disableAIFeatures': true,
};

function writeSettings(where, settings) {
  fs.mkdirSync(where, { recursive: true });
  fs.writeFileSync(path.join(where, 'settings.json'), JSON.stringify(settings));
}

function configure(command) {
  writeSettings(path.join(folder, '.vscode'), { 'checkOpParams.path': command });
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let said = '';
    server.stdout.on('data', (more) => {
      said += more;
      const address = /listening on (http:\S+)\s/.exec(said);
      if (address) {
        resolve(address[1]);
      }
    });
    server.on('exit', () => reject(new Error(`code-server ended: ${said}`)));
  });
}

// The palette lists only the commands that exist when it opens, and the editor may still be starting.
async function runCommand(page, name) {
  const row = page.locator('.quick-input-list .monaco-list-row', { hasText: name }).first();
  for (const deadline = Date.now() + PATIENCE; ; ) {
    try {
      await page.keyboard.press('F1');
      await page.locator('.quick-input-box input').fill(`>${name}`, { timeout: 5000 });
      return await row.click({ timeout: 5000 });
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await page.keyboard.press('Escape');
    }
  }
}

async function openFile(page) {
  await runCommand(page, 'File: Focus on Files Explorer');
  await page.getByRole('treeitem', { name: 'op.c' }).first().dblclick();
  await page.locator('.view-line', { hasText: 'REQUIRED_INPT' }).waitFor();
}

async function openUntrusted(page, address) {
  await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
  await openFile(page);
  await runCommand(page, 'Extensions: Show Installed Extensions');
  await page.locator('.monaco-list-row.disabled', { hasText: 'check-op-params' }).first().waitFor();
  console.log(`untrusted: the command has ${fs.existsSync(STARTED) ? '' : 'not '}run`);
}

async function trustWithoutCommand(page) {
  configure('/no/such/command');
  await runCommand(page, 'Workspaces: Manage Workspace Trust');
  await page.getByRole('button', { name: 'Trust', exact: true }).click();
  const message = page.locator('.notification-list-item-message', { hasText: '/no/such/command' });
  console.log(`message: ${await message.first().innerText()}`);
  await runCommand(page, 'View: Close All Editors');
  await runCommand(page, 'Notifications: Clear All Notifications');
}

async function applyFix(page) {
  configure(COMMAND);
  await openFile(page);
  await runCommand(page, 'Problems: Focus on Problems View');
  const problem = page.locator('.markers-panel .monaco-list-row', { hasText: 'op-params-unknown-kind' });
  console.log(`problem: ${(await problem.innerText()).replace(/\s+/g, ' ')}`);
  await problem.dblclick();
  await runCommand(page, 'Quick Fix...');
  await page.locator('.action-widget .monaco-list-row.focused', { hasText: 'Change' }).waitFor();
  await page.keyboard.press('Enter');
  await problem.waitFor({ state: 'detached' });
  await runCommand(page, 'File: Save All Files');
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
}

async function main() {
  fs.writeFileSync(COMMAND, `#!/bin/sh\ntouch '${STARTED}'\nexec '${process.env.STAGE}/bin/check-op-params' "$@"\n`, { mode: 0o755 });
  writeSettings('user/User', USER_SETTINGS);
  configure(COMMAND);

  // It needs the Node.js that is installed beside it. With an empty gallery, it asks no marketplace.
  const env = { ...process.env, PATH: `${path.dirname(codeServer)}:${process.env.PATH}`, EXTENSIONS_GALLERY: '{}' };
  execFileSync(codeServer, [...STATE, '--install-extension', vsix], { env });
  const options = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check'];
  const stdio = ['ignore', 'pipe', 'inherit'];
  const server = spawn(codeServer, [...STATE, ...options], { env, stdio, detached: true });
  let browser;
  try {
    const address = await addressOf(server);
    browser = await chromium.launch({ executablePath: browserPath, args: ['--disable-gpu', '--disable-quic'] });
    const page = await browser.newPage({ locale: 'en-US' });
    page.setDefaultTimeout(PATIENCE);
    await page.route((url) => url.hostname !== '127.0.0.1', (route) => route.abort());
    await openUntrusted(page, address);
    await trustWithoutCommand(page);
    await applyFix(page);
  } finally {
    await browser?.close();
    process.kill(-server.pid, 'SIGKILL');
    await once(server, 'exit');
  }
}

main();
