// Keeps one whole version of the site for offline play. A new version installs only if every file
// arrives with the hash that the build gave it, and then waits until the player asks for it.
import { cacheNames, clientsClaim, setCacheNameDetails } from "workbox-core";
import { PrecacheController, PrecacheRoute } from "workbox-precaching";

const { files, version, pages } = self.__SITE; // filled in by the build

// The name ends in this copy's address, so other sites on the same origin are left alone.
setCacheNameDetails({ prefix: "fan-solitaire" });

const copy = new PrecacheController({
  plugins: [
    {
      // Workbox would download again what the page has just loaded; asking if it changed is enough.
      requestWillFetch: async ({ request }) => new Request(request, { cache: "no-cache" }),

      // The copy has been deleted, and the server no longer has this version of the file.
      handlerDidError: async ({ request, event }) =>
        event.type === "fetch" ? fetch(request, { cache: "no-cache" }) : undefined,
    },
  ],
});
copy.addToCacheList(files);
addEventListener("install", copy.install);
clientsClaim();

// A link to a deal is the same page.
const route = new PrecacheRoute(copy, { ignoreURLParametersMatching: [/./] });

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const params = route.match({ request });
  const { pathname, search } = new URL(request.url);
  const path = pathname.slice(new URL(registration.scope).pathname.length).replace(/index\.html$/, "");
  if (params) event.respondWith(route.handler.handle({ event, request, params }));
  else if (pages.includes(path)) event.respondWith(standIn(event));
  else if (pages.includes(`${path}/`)) event.respondWith(Response.redirect(`${path}/${search}`));
  else if (request.url.startsWith(`${registration.scope}runtime/`)) event.respondWith(olderFile(request));
});

// Every page is the same app, so the root page is kept once and stands in for the others.
async function standIn(event) {
  const { integrity } = files.find(({ url }) => url === "index.html");
  const root = await copy.createHandlerBoundToURL("index.html")({ event, params: { integrity } });
  const page = (await root.text()).replace("<head>", () => `<head><base href="${registration.scope}">`);
  return new Response(page, { status: root.status, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// A tab that has not taken the update starts its solver from the files of its own version.
async function olderFile(request) {
  const options = { cacheName: cacheNames.precache, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(request, options)) ?? fetch(request);
}

// So those go only when every open tab has said that it is of this version.
const upToDate = new Set();

async function dropOlderFiles(tab) {
  upToDate.add(tab.id);
  const cache = await caches.open(cacheNames.precache);
  const [kept, tabs] = await Promise.all([cache.keys(), clients.matchAll()]);
  const hasSuccessor = registration.installing || registration.waiting; // its files are here too
  if (hasSuccessor || !tabs.every(({ id }) => upToDate.has(id))) return;
  const ours = new Set(copy.getURLsToCacheKeys().values());
  await Promise.all(kept.filter(({ url }) => !ours.has(url)).map((file) => cache.delete(file)));
}

// Any site on this origin can delete our cache. Asked for a file that it lacks, Workbox mends it.
const refill = (event) =>
  Promise.allSettled(
    files.map(({ url, integrity }) => copy.createHandlerBoundToURL(url)({ event, params: { integrity } })),
  );

addEventListener("message", (event) => {
  if (event.data === "refill") event.waitUntil(refill(event));
  else if (event.data === `needs ${version}`) event.waitUntil(dropOlderFiles(event.source));
  // A page that came from the network may be of this version already, and so needs no update.
  else if (["take over", `running ${version}`].includes(event.data)) self.skipWaiting();
  else if (String(event.data).startsWith("running ")) event.source.postMessage("fan: outdated");
});
