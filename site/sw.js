// The service worker: it stores one whole version of the site, and serves it with no network.
//
// A folder's name comes from its contents, and each has a cache of its own. So a page that is open
// keeps its own files through an update, and the next visit gets only new ones.

const { index, hashes, copies, learntFolder } = FROM_THE_BUILD;
const { scope } = registration;
const folderOf = (url) => scope + url.slice(scope.length).replace(/\/.*/, "/");
const isVersioned = (url) => url.startsWith(scope) && /^(page|runtime|learnt)-[0-9a-f]{12}\//.test(url.slice(scope.length));
const ownFolders = [...Object.keys(hashes), learntFolder].map((path) => folderOf(scope + path));

async function store([path, integrity]) {
  const url = scope + path;
  const cache = await caches.open(folderOf(url));
  if (!(await cache.match(url))) await cache.add(new Request(url, { integrity }));
}

// If one file fails, the old version stays, and the browser tries again at the next visit.
addEventListener("install", (event) => event.waitUntil(Promise.all(Object.entries(hashes).map(store)).then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

async function dropUnused() {
  const inUse = [...ownFolders, ...(await navigator.locks.query()).held.map(({ name }) => name)];
  const unused = (await caches.keys()).filter((name) => isVersioned(name) && !inUse.includes(name));
  if (!registration.installing && !registration.waiting) await Promise.all(unused.map((name) => caches.delete(name)));
}

addEventListener("fetch", (event) => {
  const { mode } = event.request;
  const copy = copies[event.request.url.slice(scope.length)]; // of a file whose address must not change
  const url = copy ? scope + copy : event.request.url;
  if (mode === "navigate" && [scope, `${scope}index.html`].includes(url.replace(/[?#].*/, ""))) {
    event.respondWith(new Response(index, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
    event.waitUntil(dropUnused());
  } else if (isVersioned(url)) {
    event.respondWith(caches.match(url, { cacheName: folderOf(url), ignoreVary: true }).then((found) => found ?? fetch(event.request)));
  }
});
