// Loads the player and the quest, and says in plain words whatever stops them.
// It is no module, so that it still runs, and can explain, when the page is opened as a file.

/**
 * As in src/lib.rs.
 * @typedef {object} Player
 * @property {() => string | undefined} open_sound
 * @property {(hasFocus: boolean) => void} set_focus
 * @property {(labels: string) => void} label_keys
 * @property {() => void} leave
 * @property {() => string | undefined} fault
 * @property {() => string | undefined} status
 */

/**
 * @typedef {object} PlayerClass
 * @property {(canvas: HTMLCanvasElement, pack: Uint8Array, identity: string, seed: number) => Promise<Player>} start
 */

/**
 * @typedef {{ default(from: { module_or_path: Uint8Array }): Promise<unknown>, Player: PlayerClass }} Program
 */

/** @param {string} id @returns {HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("game"));
const loading = /** @type {HTMLProgressElement} */ (element("loading"));
/** Whose saves this game uses. Many games can share one origin, as all on itch.io do. */
const identity = document.body.dataset.identity ?? "";
/** The bit in `buttons` of each mouse button, by its number. */
const BUTTON_BITS = [1, 4, 2, 8, 16];

/** @param {string} name @returns {string} */
const address = (name) => `./${name}?${document.body.dataset.edition}`;

/** Covers the game with the reason that it cannot go on. @param {string} why @returns {void} */
function stop(why) {
  element("trouble").textContent = why;
  element("notes").replaceChildren();
  element("cover").hidden = false;
  loading.hidden = true;
  element("full-screen").hidden = true;
}

/** Shown until it is clicked. @param {string} text @returns {HTMLElement} */
function note(text) {
  const button = document.createElement("button");
  button.textContent = text;
  button.addEventListener("click", () => {
    button.remove();
    canvas.focus();
  });
  element("notes").append(button);
  return button;
}

/** @returns {string | undefined} */
function obstacle() {
  if (location.protocol === "file:") {
    return (
      "Browsers do not run this game from a file. Put its folder on a web host or, to try it here, run\n" +
      "python3 -m http.server\nin the folder, and open http://localhost:8000"
    );
  }
  if (typeof WebAssembly !== "object") {
    return "This game needs WebAssembly, which this browser lacks or has turned off.";
  }
  const graphics = document.createElement("canvas").getContext("webgl2");
  graphics?.getExtension("WEBGL_lose_context")?.loseContext();
  return graphics
    ? undefined
    : "This game needs WebGL 2, which this browser lacks or has turned off. " +
        "Turn on hardware acceleration in its settings, or try another browser.";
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

/** @param {string} name @returns {Promise<Uint8Array>} */
async function download(name) {
  const response = await fetch(address(name));
  if (!response.ok || !response.body) {
    throw new Error(`${name} could not be fetched (${response.status}). The whole folder must be uploaded.`);
  }
  /** @type {BlobPart[]} */
  const pieces = [];
  const reader = response.body.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    pieces.push(next.value);
    loading.value += next.value.length;
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/**
 * Waits while the game is open in another tab, whose saves this one would write over.
 * @returns {Promise<void>}
 */
async function beAlone() {
  const telling = setTimeout(() => {
    element("trouble").textContent = "This game is open in another tab. Close that one, and it will start here.";
  }, 1000);
  await new Promise((granted) => {
    if (!navigator.locks) return granted(undefined);
    // Held until the page is closed. Where storage is blocked it is refused, and then there is nothing to guard.
    navigator.locks.request(`wickmoor/${identity}`, () => new Promise(granted)).catch(granted);
  });
  clearTimeout(telling);
  element("trouble").textContent = "";
}

/** Browsers allow sound only in answer to a press. @param {Player} player @returns {void} */
function soundOnFirstPress(player) {
  const hint = note("Click for sound");
  const done = new AbortController();
  const answer = () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    done.abort();
    hint.remove();
    const trouble = player.open_sound();
    if (trouble) note(`Playing without sound: ${trouble}`);
  };
  for (const kind of ["pointerup", "keydown"]) {
    addEventListener(kind, answer, { capture: true, signal: done.signal });
  }
}

/** Makes each press of a finger or a mouse button reach the game once. @returns {void} */
function mendPointers() {
  // A tap comes both as a touch and as a pointer, and eframe takes each for a click.
  for (const kind of /** @type {const} */ (["pointerdown", "pointerup"])) {
    addEventListener(
      kind,
      (event) => {
        if (event.pointerType === "touch" && event.target === canvas) event.stopPropagation();
      },
      { capture: true },
    );
  }
  // While one button is down, another's press or release comes only as a move, which eframe does not listen to.
  addEventListener("pointermove", (event) => {
    if (event.button < 0 || event.pointerType === "touch") return;
    const isDown = (event.buttons & BUTTON_BITS[event.button]) !== 0;
    if (isDown && event.target !== canvas) return;
    const { button, buttons, clientX, clientY, pointerType } = event;
    const details = { button, buttons, clientX, clientY, pointerType, bubbles: true };
    canvas.dispatchEvent(new PointerEvent(isDown ? "pointerdown" : "pointerup", details));
  });
}

/**
 * Some browsers can say what is printed on the keys. In the rest, the game learns that from the player's presses.
 * @param {Player} player @returns {Promise<void>}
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

/** @param {Player} player @returns {void} */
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
    stop("The browser took away the game's graphics. Reload the page to go on from your last save.");
  });
  addEventListener("error", () => {
    const fault = player.fault();
    if (fault) stop(`The game has hit a fault of its own. Reload the page to go on from your last save.\n\n${fault}`);
  });
  element("full-screen").hidden = !document.fullscreenEnabled;
  element("full-screen").addEventListener("click", () => {
    document.documentElement.requestFullscreen().catch(() => note("This browser refused full screen."));
    canvas.focus();
  });
}

/** @returns {Promise<void>} */
async function play() {
  /** @type {[Program, Uint8Array, Uint8Array]} */
  const [program, code, pack] = await Promise.all([
    import(address("wickmoor.js")),
    download("wickmoor_bg.wasm"),
    download("quest.wick"),
  ]);
  if (code.length + pack.length !== loading.max) {
    throw new Error("Its files are truncated, or are of different exports. Reload, or upload the whole folder again.");
  }
  await beAlone();
  await program.default({ module_or_path: code });
  const player = await program.Player.start(canvas, pack, identity, Math.floor(Math.random() * 2 ** 32));
  // For tests, and the console.
  Object.assign(window, { wickmoor: { program, player } });
  element("cover").hidden = true;
  canvas.focus();
  if (!canSave()) {
    note(
      "This browser is blocking this site's storage, or has no room left, so your game will not be saved once the " +
        "page is closed. Allow site data and reload to keep it. ✕",
    );
  }
  soundOnFirstPress(player);
  attend(player);
  mendPointers();
  await labelKeys(player);
}

const why = obstacle();
if (why) {
  stop(why);
} else {
  play().catch((error) => stop(`The game could not be started.\n${error?.message ?? error}`));
}
