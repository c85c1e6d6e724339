// The dialog in which the player takes their saves out of the browser as a file, or brings them in.

/** No more than this is read of a file, so that choosing a film by mistake does not fill the memory. */
const MAX_IMPORT_BYTES = 16 * 2 ** 20;
/** How long a browser is given to begin saving an exported file. */
const EXPORT_MS = 60_000;

const savesDialog = /** @type {HTMLDialogElement} */ (element("saves"));
const savesFile = /** @type {HTMLInputElement} */ (element("saves-file"));

function openSaves() {
  element("no-saves").hidden = true;
  savesDialog.showModal();
}

/** Hands the saves to the browser as a download, or says that there are none. @param {Player} player */
function exportSaves(player) {
  const saves = player.export_saves();
  element("no-saves").hidden = saves !== undefined;
  if (saves === undefined) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([saves], { type: "application/json" }));
  link.download = `${identity}-saves.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), EXPORT_MS);
}

/** Hands the chosen file to the game, which says what came of it. @param {Player} player */
async function importSaves(player) {
  const file = savesFile.files?.[0];
  if (!file) return;
  const reading = file.slice(0, MAX_IMPORT_BYTES).arrayBuffer();
  // A file that cannot be read is passed on as an empty one, so that the game says that it holds no saves.
  const bytes = await reading.catch(() => new ArrayBuffer(0));
  // Otherwise, choosing the same file again would be no change, and nothing would happen.
  savesFile.value = "";
  savesDialog.close();
  player.import_saves(new Uint8Array(bytes));
}

/** @param {Player} player */
// biome-ignore lint/correctness/noUnusedVariables: page.js calls it.
function offerSaves(player) {
  element("open-saves").addEventListener("click", openSaves);
  element("export-saves").addEventListener("click", () => exportSaves(player));
  element("import-saves").addEventListener("click", () => savesFile.click());
  element("close-saves").addEventListener("click", () => savesDialog.close());
  savesFile.addEventListener("change", () => importSaves(player));
  savesDialog.addEventListener("close", () => canvas.focus());
}
