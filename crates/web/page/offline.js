// Makes the site an app: has service-worker.js keep a copy for playing offline, and offers to install it.

/** The browser's offer to install the site, which can be taken up once. @type {{ prompt(): unknown } | undefined} */
let installOffer;

/** Asks the browser not to clear the saves and the copy when it is short of room. */
function askForLastingStorage() {
  // Chromium, and Safari for an installed site, decide in silence. Firefox would put the question to the player.
  const isSilent = "onbeforeinstallprompt" in window || Reflect.get(navigator, "standalone") === true;
  // A refusal leaves things as they were.
  if (isSilent) navigator.storage?.persist?.().catch(() => undefined);
}

/**
 * Has this edition kept. It is called once the game has started, so that one that cannot never replaces one that can.
 * @param {Record<string, Blob>} downloads The large files, by name, so that they are not fetched twice.
 */
// biome-ignore lint/correctness/noUnusedVariables: page.js calls it.
async function keepForOffline(downloads) {
  try {
    const registration = await navigator.serviceWorker.register(address("service-worker.js"));
    const newest = registration.installing ?? registration.waiting ?? registration.active;
    newest?.postMessage({ edition, downloads });
    askForLastingStorage();
  } catch (error) {
    // There are no workers over plain http, in a sandboxed frame or where storage is blocked. The game needs none.
    console.info("The game is not kept for playing offline.", error);
  }
}

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own banner would cover the game.
  event.preventDefault();
  installOffer = /** @type {Event & { prompt(): unknown }} */ (event);
  element("install").hidden = false;
});

element("install").addEventListener("click", () => {
  element("install").hidden = true;
  installOffer?.prompt();
  canvas.focus();
});

addEventListener("appinstalled", () => {
  element("install").hidden = true;
  askForLastingStorage();
});
