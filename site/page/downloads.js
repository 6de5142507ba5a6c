// The large files, and the solved tables. Both are kept in the cache of the folder they belong to.

import { ARCHIVES, LEARNT, PAGE } from "./built.js";

const STALLED_MS = 30_000;
const MOST_TABLES = 8;
const CUT_OFF = "The solver's download was cut off. It will be tried again. Nothing is lost.";
const GONE = "The site has changed during the download. Reload the page. Your game is kept.";

// A browser may have no cache, or a full one. Then everything is fetched or solved at each visit.
async function withCache(url, use) {
  try {
    return await use(await caches.open(url.slice(0, url.lastIndexOf("/") + 1)));
  } catch {
    return undefined;
  }
}

const stored = (url) => withCache(url, async (cache) => (await cache.match(url))?.arrayBuffer());

const unpacked = (packed) => new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
const { fetch } = globalThis; // python.js replaces it

// The archives are compressed by the build, since a host may not do that. It gives each by name.
export async function downloadArchives(report) {
  const found = await Promise.all(ARCHIVES.map(({ url }) => stored(url)));
  const total = ARCHIVES.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = found.reduce((sum, content) => sum + (content?.byteLength ?? 0), 0);
  if (done < total) report(done / total);
  const ends = await Promise.allSettled(ARCHIVES.map(async ({ name, url, bytes }, place) => {
    const packed = found[place] ?? (await download(url, bytes, (more) => report((done += more) / total)));
    return [name, await unpacked(packed)];
  }));
  const failed = ends.find(({ reason }) => reason);
  if (failed) throw failed.reason;
  return Object.fromEntries(ends.map(({ value }) => value));
}

async function download(url, bytes, count) {
  const wanted = new AbortController();
  const chunks = [];
  let timer;
  let response;
  const wait = (next) => {
    timer = setTimeout(() => wanted.abort(), STALLED_MS);
    return next.finally(() => clearTimeout(timer));
  };
  try {
    response = await wait(fetch(url, { signal: wanted.signal }));
    const reader = response.ok && response.body.getReader();
    for (let chunk; reader && (chunk = (await wait(reader.read())).value); count(chunk.length)) chunks.push(chunk);
  } catch {
    // The size tells.
  }
  const content = new Blob(chunks);
  if (response?.status === 404) throw Object.assign(new Error(GONE), { isGone: true });
  if (content.size !== bytes) throw Object.assign(new Error(CUT_OFF), { isWorthRetrying: true });
  await withCache(url, (cache) => cache.put(url, new Response(content)));
  return content;
}

const TABLE = `${PAGE}table-`;

// What the build learnt of a game with columns is fetched when that game is first asked about.
export async function storedTable(name, report) {
  if (!(name in LEARNT)) return stored(TABLE + name);
  const [url, { bytes }] = [new URL(LEARNT[name].path, PAGE).href, LEARNT[name]];
  let done = 0;
  return unpacked((await stored(url)) ?? (await download(url, bytes, (more) => report((done += more) / bytes))));
}

export const storeTable = (name, values) => withCache(TABLE, async (cache) => {
  await cache.put(TABLE + name, new Response(values));
  const tables = (await cache.keys()).filter(({ url }) => url.startsWith(TABLE));
  await Promise.all(tables.slice(0, -MOST_TABLES).map((old) => cache.delete(old)));
});
