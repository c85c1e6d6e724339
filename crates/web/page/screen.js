// Suits the game to its screen: fingers and mouse buttons, the number of pixels drawn, turning, and full screen.

/** The most pixels that are drawn across one CSS pixel. More cost much, and can hardly be seen. */
const SHARP_RATIO = 2;
/** What that comes down to on a device that cannot keep up. */
const QUICK_RATIO = 1.5;
/** Frames that take longer than this are slow. */
const SLOW_FRAME_MS = 1000 / 45;
/** For how long frames are timed before they are judged. */
const TIMING_MS = 3000;
/** How many times as long one frame must take as another for the difference to be more than chance. */
const CLEARLY_SLOWER = 1.15;
/** By how many pixels the browser's measure of the canvas can differ from ours through rounding. */
const ROUNDING_PIXELS = 2;
const TURN_NOTE_MS = 8000;
/** The bit in `buttons` of each mouse button, by its number. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
/** What the game calls each event of a finger. */
const PHASES = /** @type {const} */ ([
  ["pointerdown", "start"],
  ["pointermove", "move"],
  ["pointerup", "end"],
  ["pointercancel", "cancel"],
]);

const coarsePointer = matchMedia("(pointer: coarse)");
const portrait = matchMedia("(orientation: portrait)");
/** Reads the browser's own `devicePixelRatio`, which `limitDensity` hides. @type {() => number} */
const realRatio = readerOfRealRatio();

let ratioLimit = SHARP_RATIO;

/** Waits for the next frame, and gives its time in milliseconds. @returns {Promise<number>} */
function nextFrame() {
  return new Promise(requestAnimationFrame);
}

// Fingers and mouse buttons.

/** Whether the last press was a finger's or, before any, whether the first is likely to be. @returns {boolean} */
function isUsingTouch() {
  return document.body.classList.contains("touch");
}

/** @param {boolean} isTouch */
function setUsingTouch(isTouch) {
  document.body.classList.toggle("touch", isTouch);
}

/** A pen counts where there is no mouse, since there it must work the stick. @param {PointerEvent} event */
function isFinger(event) {
  return event.pointerType === "touch" || (event.pointerType === "pen" && coarsePointer.matches);
}

/** Keeps touches from eframe, which loses all fingers but one, and takes a tap for two clicks. */
function hideTouches() {
  /** @param {Event} event */
  const hide = (event) => {
    event.stopPropagation();
    // This stops scrolling, zooming, the magnifier, and the mouse events that a browser makes up after a tap.
    if (event.target === canvas && event.cancelable) event.preventDefault();
  };
  // Gestures are Safari's own account of two fingers.
  const kinds = ["touchstart", "touchmove", "touchend", "touchcancel", "gesturestart", "gesturechange", "gestureend"];
  for (const kind of kinds) {
    addEventListener(kind, hide, { capture: true, passive: false });
  }
  for (const [kind] of PHASES) {
    addEventListener(kind, (event) => isFinger(event) && hide(event), { capture: true });
  }
}

/** Tells the game of each finger that lands on the canvas, until it lifts. @param {Player} player */
function passFingers(player) {
  /** The game's id for each finger that is down, by the browser's, which can be any number at all. */
  const fingers = new Map();
  let nextId = 0;
  for (const [kind, phase] of PHASES) {
    /** @param {PointerEvent} event */
    const pass = (event) => {
      if (phase === "start" && isFinger(event) && event.target === canvas) {
        fingers.set(event.pointerId, nextId++);
        canvas.focus();
      }
      if (!fingers.has(event.pointerId)) return;
      const corner = canvas.getBoundingClientRect();
      player.touch(fingers.get(event.pointerId), phase, event.clientX - corner.left, event.clientY - corner.top);
      if (phase === "end" || phase === "cancel") fingers.delete(event.pointerId);
    };
    addEventListener(kind, pass, { capture: true });
  }
}

/** While one button is down, another's press or release comes only as a move, which eframe does not listen to. */
function passSecondButtons() {
  addEventListener("pointermove", (event) => {
    if (event.button < 0) return;
    const isDown = (event.buttons & BUTTON_BITS[event.button]) !== 0;
    if (isDown && event.target !== canvas) return;
    const { button, buttons, clientX, clientY, pointerType } = event;
    const details = { button, buttons, clientX, clientY, pointerType, bubbles: true };
    canvas.dispatchEvent(new PointerEvent(isDown ? "pointerdown" : "pointerup", details));
  });
}

// Pixel density.

/** @returns {() => number} */
function readerOfRealRatio() {
  const getter = Object.getOwnPropertyDescriptor(window, "devicePixelRatio")?.get;
  const ratioAtStart = devicePixelRatio;
  return getter ? getter.bind(window) : () => ratioAtStart;
}

/**
 * The pixels to draw along one side of the canvas. A measure that is right but for rounding is kept, since the
 * browser's own matches the screen exactly.
 * @param {number} cssPixels
 * @param {number} measuredPixels
 * @returns {number}
 */
function pixelsAlong(cssPixels, measuredPixels) {
  const wanted = Math.round(cssPixels * devicePixelRatio);
  return Math.abs(wanted - measuredPixels) <= ROUNDING_PIXELS ? measuredPixels : wanted;
}

/** Corrects the size in the screen's pixels that most browsers give eframe when the canvas is resized. */
function limitMeasuredSize() {
  const name = "devicePixelContentBoxSize";
  const measure = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, name)?.get;
  if (!measure) return;
  Object.defineProperty(ResizeObserverEntry.prototype, name, {
    /** @this {ResizeObserverEntry} */
    get() {
      const [measured] = measure.call(this);
      const inlineSize = pixelsAlong(this.contentRect.width, measured.inlineSize);
      const blockSize = pixelsAlong(this.contentRect.height, measured.blockSize);
      // eframe checks its class.
      return [Object.setPrototypeOf({ inlineSize, blockSize }, ResizeObserverSize.prototype)];
    },
  });
}

/** Resizes the canvas whenever the ratio changes, which eframe does not always notice. */
async function keepCanvasFitted() {
  while (true) {
    await nextFrame();
    const box = canvas.getBoundingClientRect();
    const width = pixelsAlong(box.width, canvas.width);
    const height = pixelsAlong(box.height, canvas.height);
    if (width === canvas.width && height === canvas.height) continue;
    canvas.width = width;
    canvas.height = height;
    // eframe draws again on this event. A paused game would otherwise stay blank.
    dispatchEvent(new Event("popstate"));
  }
}

/**
 * Makes the screen seem no denser than the limit, since eframe has no setting for that. It is called before the game
 * starts, so that in each frame the canvas is resized, which blanks it, before it is drawn.
 */
// biome-ignore lint/correctness/noUnusedVariables: page.js calls it.
function limitDensity() {
  Object.defineProperty(window, "devicePixelRatio", { get: () => Math.min(realRatio(), ratioLimit) });
  limitMeasuredSize();
  keepCanvasFitted();
}

/**
 * The milliseconds that a frame takes, over the next few seconds of unbroken play.
 * @param {Player} player
 * @returns {Promise<number>}
 */
async function timeFrames(player) {
  /** @type {number[]} */
  let lengths = [];
  let start = await nextFrame();
  let last = start;
  while (last - start < TIMING_MS) {
    const now = await nextFrame();
    lengths.push(now - last);
    last = now;
    // Hiding the page opens a menu, so the time for which it was hidden is left out too.
    if (player.is_in_menu()) {
      lengths = [];
      start = now;
    }
  }
  // The slowest tenth is left out, since loading a scene or a tune says nothing about drawing.
  lengths.sort((one, other) => one - other);
  const usual = lengths.slice(0, Math.ceil(lengths.length * 0.9));
  return usual.reduce((sum, length) => sum + length) / usual.length;
}

/** Draws fewer pixels if play is slow, and that helps. @param {Player} player */
async function keepUp(player) {
  let bearableMs = SLOW_FRAME_MS;
  while (true) {
    const sharpMs = await timeFrames(player);
    if (sharpMs <= bearableMs || realRatio() <= QUICK_RATIO) continue;
    ratioLimit = QUICK_RATIO;
    const quickMs = await timeFrames(player);
    if (sharpMs > quickMs * CLEARLY_SLOWER) return;
    // Something else sets the pace, as on a phone that is saving power. It is tried again only if play gets slower.
    ratioLimit = SHARP_RATIO;
    bearableMs = Math.max(sharpMs, quickMs) * CLEARLY_SLOWER;
  }
}

// Turning, and full screen.

/** Says, once, that a wide game is larger on a screen that is turned on its side. @param {Player} player */
async function suggestTurning(player) {
  while (!(isUsingTouch() && portrait.matches && player.is_wide())) {
    await nextFrame();
  }
  const hint = note("PageTurn");
  // It is timed from when it is drawn, since a game's first frame can be slow to come.
  await nextFrame();
  const shownAt = await nextFrame();
  let now = shownAt;
  while (portrait.matches && now - shownAt < TURN_NOTE_MS) {
    now = await nextFrame();
  }
  hint.remove();
}

function offerFullScreen() {
  element("full-screen").hidden = !document.fullscreenEnabled;
  element("full-screen").addEventListener("click", () => {
    document.documentElement.requestFullscreen().catch(() => note("PageFullScreenRefused"));
    canvas.focus();
  });
}

/** Starts all that needs a running game. @param {Player} player */
// biome-ignore lint/correctness/noUnusedVariables: page.js calls it.
function attendToScreen(player) {
  if (isUsingTouch()) player.expect_touch();
  passFingers(player);
  passSecondButtons();
  keepUp(player);
  suggestTurning(player);
  offerFullScreen();
}

setUsingTouch(coarsePointer.matches);
addEventListener("pointerdown", (event) => setUsingTouch(isFinger(event)), { capture: true });
addEventListener("keydown", () => setUsingTouch(false), { capture: true });
hideTouches();
