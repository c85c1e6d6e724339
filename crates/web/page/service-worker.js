// Keeps a copy of one edition of the site, and serves it when the host cannot be reached.
//
// The page is always asked of the host first, so a new upload is played at the next visit. It names every other file
// with its edition, so the copy of one edition never answers for another. A copy is made only when a page reports that
// its game has started, and the one before is deleted only when that is whole.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const EDITION = "{{edition}}";
const FILES = "{{files}}".split(" ");
const PAGE = "index.html";
/** How long the host has to send the page before the copy is served. */
const PATIENCE_MS = 4000;
/** What the names of this site's caches begin with. Other games on the origin have other scopes. */
const CACHE_PREFIX = `wickmoor ${worker.registration.scope} `;

/** The names of this site's caches, oldest first. @returns {Promise<string[]>} */
async function cacheNames() {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(CACHE_PREFIX));
}

/** Whether a cache holds a whole edition. Its page is put in last. @param {string} cacheName */
async function isWhole(cacheName) {
  const page = await caches.match(PAGE, { cacheName });
  return page !== undefined;
}

/** A file of the newest whole copy. @param {string} address @returns {Promise<Response | undefined>} */
async function fromCopy(address) {
  try {
    const names = await cacheNames();
    for (const cacheName of names.reverse()) {
      if (await isWhole(cacheName)) return await caches.match(address, { cacheName });
    }
  } catch (error) {
    // Broken storage must not stop a game that the host can still send.
    console.info("The offline copy cannot be read.", error);
  }
  return undefined;
}

/** A file as the host has it now. @param {string} name @returns {Promise<Blob>} */
async function fromHost(name) {
  const response = await fetch(`${name}?${EDITION}`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status}).`);
  return response.blob();
}

/** Copies this edition, and then deletes any other. @param {Record<string, Blob>} downloads Files that the page has. */
async function makeCopy(downloads) {
  const cacheName = CACHE_PREFIX + EDITION;
  if (!(await isWhole(cacheName))) {
    await fill(cacheName, downloads);
  }
  for (const name of await cacheNames()) {
    if (name !== cacheName) await caches.delete(name);
  }
}

/** Puts every file in a cache. @param {string} cacheName @param {Record<string, Blob>} downloads */
async function fill(cacheName, downloads) {
  const names = FILES.filter((name) => name !== PAGE);
  const files = await Promise.all(names.map((name) => downloads[name] ?? fromHost(name)));
  // The page is fetched last, to see that no other upload has come meanwhile.
  const page = await fromHost(PAGE);
  const pageText = await page.text();
  if (!pageText.includes(EDITION)) throw new Error("The host has another edition by now.");
  const cache = await caches.open(cacheName);
  for (const [index, name] of names.entries()) {
    await cache.put(`${name}?${EDITION}`, new Response(files[index]));
  }
  await cache.put(PAGE, new Response(page));
}

/** The host's page, once all of it has come. @param {Request} request @returns {Promise<Response>} */
async function wholePage(request) {
  const response = await fetch(request, { cache: "no-cache" });
  if (response.status >= 400) throw new Error(`The page could not be fetched (${response.status}).`);
  await response.clone().blob();
  return response;
}

/** The host's page or, if that fails or is slow, the copy's. @param {Request} request @returns {Promise<Response>} */
async function servePage(request) {
  const copy = await fromCopy(PAGE);
  if (!copy) return fetch(request);
  const fresh = wholePage(request).catch(() => copy);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh, late]);
}

/** @param {Request} request @returns {Promise<Response>} */
async function serveFile(request) {
  const copy = await fromCopy(request.url);
  return copy ?? fetch(request);
}

// A worker serves any edition's copy, so a new one need not wait for the old one's pages to close.
worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("message", (event) => {
  // A page and a worker of different editions are from an upload that is half done.
  if (event.data?.edition !== EDITION) return;
  // After a failure the old copy stays, and the next visit tries again.
  const copying = makeCopy(event.data.downloads).catch((error) => console.info("No offline copy was made.", error));
  event.waitUntil(copying);
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { scope } = worker.registration;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const [name] = request.url.slice(scope.length).split(/[?#]/);
  if (name === "" || name === PAGE) {
    event.respondWith(servePage(request));
  } else if (FILES.includes(name)) {
    event.respondWith(serveFile(request));
  }
});
