// The service worker of a static site. It keeps a copy of every file, and uses it only where the
// network fails, so that nobody is shown an old page. offline.js sets `site` and loads this.

const worker = /** @type {ServiceWorkerGlobalScope & {site: {version: string, files: string[]}}} */ (/** @type {unknown} */ (self));

// Several sites may share a host, and so its caches.
const prefix = `fpverify ${worker.registration.scope} `;
const current = prefix + worker.site.version;

async function store() {
  const addresses = ["./", ...worker.site.files.map((name) => `./${name.split("/").map(encodeURIComponent).join("/")}`)];
  // Some hosts redirect index.html to its folder, and a redirected answer cannot serve a visit.
  const wanted = addresses.filter((address) => address !== "./index.html");
  const cache = await caches.open(current);
  await cache.addAll(wanted.map((address) => new Request(address, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== current) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function stored(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: current, ignoreSearch: true, ignoreVary: true })) ?? Response.error();
}

worker.oninstall = (event) => event.waitUntil(store());
worker.onactivate = (event) => event.waitUntil(takeOver());
worker.onfetch = (event) => {
  if (event.request.method === "GET") event.respondWith(fetch(event.request, { cache: "no-cache" }).catch(() => stored(event.request)));
};
