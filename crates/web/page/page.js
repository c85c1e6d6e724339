// Loads the player and the quest, and says in plain words whatever stops them.
// The page's scripts are no modules, so that they still run, and can explain, when it is opened as a file.

/**
 * As in src/player.rs.
 * @typedef {object} Player
 * @property {() => string | undefined} open_sound
 * @property {(hasFocus: boolean) => void} set_focus
 * @property {(labels: string) => void} label_keys
 * @property {(id: number, phase: "start" | "move" | "end" | "cancel", x: number, y: number) => void} touch
 * @property {() => void} expect_touch
 * @property {() => boolean} is_in_menu
 * @property {() => boolean} is_wide
 * @property {() => string | undefined} language
 * @property {() => string | undefined} export_saves
 * @property {(bytes: Uint8Array) => void} import_saves
 * @property {() => void} leave
 * @property {() => string | undefined} fault
 * @property {() => string | undefined} status
 */

/**
 * @typedef {object} PlayerClass
 * @property {(canvas: HTMLCanvasElement, pack: Uint8Array, identity: string, seed: number) => Promise<Player>} start
 */

/**
 * @typedef {object} Program
 * @property {(from: { module_or_path: ArrayBuffer }) => Promise<unknown>} default
 * @property {PlayerClass} Player
 * @property {(pack: Uint8Array) => string} checksum
 */

/** @param {string} id @returns {HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("game"));
const loading = /** @type {HTMLProgressElement} */ (element("loading"));
/** Whose saves this game uses. Many games can share one origin, as all on itch.io do. */
const identity = document.body.dataset.identity ?? "";
/** Which export this is. It is in each file's address, so that a browser never mixes old files with new. */
const edition = document.body.dataset.edition ?? "";

const CODE_FILE = "wickmoor_bg.wasm";
const PACK_FILE = "quest.wick";
/** How long a download may bring nothing before it is given up. */
const STALL_MS = 20_000;

/** Whether one of the scripts after this one failed to arrive. */
let isScriptMissing = false;

/** A download that failed. Its message is the name of the phrase that says what to do. */
class DownloadError extends Error {
  /** @param {string} phrase @param {Record<string, string>} values */
  constructor(phrase, values = {}) {
    super(phrase);
    this.values = values;
  }
}

/** @param {string} name @returns {string} */
const address = (name) => `./${name}?${edition}`;

/**
 * Covers the game with the reason that it cannot go on.
 * @param {string} phrase
 * @param {Record<string, string>} values
 */
function stop(phrase, values = {}) {
  setPhrase(element("trouble"), phrase, values);
  element("notes").replaceChildren();
  element("cover").hidden = false;
  element("full-screen").hidden = true;
  loading.hidden = true;
}

/**
 * Stops, and offers to load the page again, since an installed game has no button of the browser's for that.
 * @param {string} phrase
 * @param {Record<string, string>} values
 */
function stopAndOfferRetry(phrase, values = {}) {
  stop(phrase, values);
  element("try-again").hidden = false;
  element("try-again").focus();
}

/**
 * Shows a note until it is clicked.
 * @param {string} phrase
 * @param {Record<string, string>} values
 * @returns {HTMLElement}
 */
function note(phrase, values = {}) {
  const button = document.createElement("button");
  setPhrase(button, phrase, values);
  button.addEventListener("click", () => {
    button.remove();
    canvas.focus();
  });
  element("notes").append(button);
  return button;
}

/** The phrase for what keeps this browser from running any game, if anything does. @returns {string | undefined} */
function obstacle() {
  if (location.protocol === "file:") return "PageNeedsServer";
  if (typeof WebAssembly !== "object") return "PageNeedsWebAssembly";
  const graphics = document.createElement("canvas").getContext("webgl2");
  graphics?.getExtension("WEBGL_lose_context")?.loseContext();
  return graphics ? undefined : "PageNeedsWebGl";
}

/** @returns {boolean} */
function canSave() {
  try {
    localStorage.setItem("wickmoor/trial", "");
    localStorage.removeItem("wickmoor/trial");
    return true;
  } catch {
    return false;
  }
}

/** @returns {never} */
function failForNoConnection() {
  throw new DownloadError("PageNoConnection");
}

/** Asks the host for a file. @param {string} name @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>} */
async function request(name) {
  // The browser's own copy is checked with the host, since it may be from an upload that was then half done.
  const response = await fetch(address(name), { cache: "no-cache" }).catch(failForNoConnection);
  if (!response.ok || !response.body) {
    throw new DownloadError("PageMissingFile", { file: name, status: String(response.status) });
  }
  return response.body;
}

/** Fetches a file, and moves the bar as it comes. @param {string} name @returns {Promise<Blob>} */
async function download(name) {
  const body = await request(name);
  const reader = body.getReader();
  const pieces = [];
  while (true) {
    const piece = await reader.read().catch(failForNoConnection);
    if (piece.done) return new Blob(pieces);
    pieces.push(piece.value);
    loading.value += piece.value.length;
  }
}

/** @returns {Promise<Program>} */
async function importProgram() {
  try {
    return await import(address("wickmoor.js"));
  } catch (error) {
    // An import does not say why it failed. A request does, if the fault is the host's or the connection's.
    await request("wickmoor.js");
    throw error;
  }
}

/** Waits for downloads, unless the bar stops moving. @template T @param {Promise<T>} downloads @returns {Promise<T>} */
function unlessStalled(downloads) {
  return new Promise((resolve, reject) => {
    let bytesBefore = loading.value;
    const watch = setInterval(() => {
      if (loading.value === bytesBefore) reject(new DownloadError("PageNoConnection"));
      bytesBefore = loading.value;
    }, STALL_MS);
    downloads.then(resolve, reject).finally(() => clearInterval(watch));
  });
}

/** Waits while the game is open in another tab, whose saves this one would write over. */
async function beAlone() {
  const telling = setTimeout(() => setPhrase(element("trouble"), "PageOtherTab"), 1000);
  await new Promise((granted) => {
    if (!navigator.locks) return granted(undefined);
    // Held until the page is closed. Where storage is blocked it is refused, and then there is nothing to guard.
    navigator.locks.request(`wickmoor/${identity}`, () => new Promise(granted)).catch(granted);
  });
  clearTimeout(telling);
  delete element("trouble").dataset.phrase;
  element("trouble").textContent = "";
}

/** Turns the sound on at the first press, since browsers allow it no sooner. @param {Player} player */
function soundOnFirstPress(player) {
  // Nobody gets past the first menu of a touch screen without a tap, so there it needs no asking.
  const hint = isUsingTouch() ? undefined : note("PageClickForSound");
  const done = new AbortController();
  const answer = () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    done.abort();
    hint?.remove();
    const cause = player.open_sound();
    if (cause) note("PageNoSound", { cause });
  };
  for (const kind of ["pointerup", "touchend", "keydown"]) {
    addEventListener(kind, answer, { capture: true, signal: done.signal });
  }
}

/**
 * Some browsers can say what is printed on the keys. In the rest, the game learns that from the player's presses.
 * @param {Player} player
 */
async function labelKeys(player) {
  /** @type {{ getLayoutMap(): Promise<Map<string, string>> } | undefined} */
  const keyboard = Reflect.get(navigator, "keyboard");
  // A frame on another site is refused.
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  if (!layout?.size) return;
  const labels = [...layout].map(([code, label]) => [code.replace(/^Key/, ""), label]);
  player.label_keys(JSON.stringify(Object.fromEntries(labels)));
}

/** Tells the game when the player looks away, and tells the player when the game breaks down. @param {Player} player */
function attend(player) {
  const leave = () => player.leave();
  addEventListener("blur", () => player.set_focus(false));
  addEventListener("focus", () => player.set_focus(true));
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  // The browser keeps for itself the Escape that leaves full screen.
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave());
  canvas.addEventListener("webglcontextlost", () => {
    leave();
    stopAndOfferRetry("PageLostGraphics");
  });
  addEventListener("error", () => {
    const fault = player.fault();
    if (!fault) return;
    element("cause").textContent = fault;
    stopAndOfferRetry("PageFault");
  });
}

/** Keeps the page's language and buttons in step with the game, for as long as that shows. @param {Player} player */
async function follow(player) {
  while (element("cover").hidden) {
    setLanguage(player.language());
    document.body.classList.toggle("in-menu", player.is_in_menu());
    await nextFrame();
  }
  document.body.classList.remove("in-menu");
}

/** Downloads the game and starts it. */
async function play() {
  const downloads = Promise.all([importProgram(), download(CODE_FILE), download(PACK_FILE)]);
  const [program, code, pack] = await unlessStalled(downloads);
  if (isScriptMissing || code.size + pack.size !== loading.max) throw new DownloadError("PageMixedFiles");
  await beAlone();
  await program.default({ module_or_path: await code.arrayBuffer() });
  limitDensity();
  const packBytes = new Uint8Array(await pack.arrayBuffer());
  if (program.checksum(packBytes) !== document.body.dataset.checksum) throw new DownloadError("PageMixedFiles");
  const seed = Math.floor(Math.random() * 2 ** 32);
  const player = await program.Player.start(canvas, packBytes, identity, seed);
  // For tests, and the console.
  Object.assign(window, { wickmoor: { program, player } });
  element("cover").hidden = true;
  canvas.focus();
  if (!canSave()) note("PageNoStorage");
  soundOnFirstPress(player);
  attend(player);
  follow(player);
  attendToScreen(player);
  offerSaves(player);
  keepForOffline({ [CODE_FILE]: code, [PACK_FILE]: pack });
  await labelKeys(player);
}

/** Plays, or says why not. */
async function start() {
  const phrase = obstacle();
  if (phrase) return stop(phrase);
  try {
    await play();
  } catch (error) {
    if (error instanceof DownloadError) return stopAndOfferRetry(error.message, error.values);
    element("cause").textContent = error instanceof Error ? error.message : String(error);
    stopAndOfferRetry("PageCannotStart");
  }
}

addEventListener(
  "error",
  (event) => {
    if (event.target instanceof HTMLScriptElement && event.target.src.endsWith(edition)) isScriptMissing = true;
  },
  { capture: true },
);
element("try-again").addEventListener("click", () => location.reload());
// By then the other scripts have run.
addEventListener("DOMContentLoaded", start);
