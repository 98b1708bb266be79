// Keeps one whole version of the site for offline play. A new version installs only if every file
// arrives with the hash that the build gave it, and then waits until the player asks for it.
import { clientsClaim, setCacheNameDetails } from "workbox-core";
import { addPlugins, createHandlerBoundToURL, precacheAndRoute } from "workbox-precaching";

const { files, version } = self.__SITE; // filled in by the build

// The name ends in this copy's address, so other sites on the same origin are left alone.
setCacheNameDetails({ prefix: "fan-solitaire" });

addPlugins([
  {
    // Workbox would download again what the page has just loaded; asking if it changed is enough.
    requestWillFetch: async ({ request }) => new Request(request, { cache: "no-cache" }),

    // The copy has been deleted, and the server no longer has this version of the file.
    handlerDidError: async ({ request, event }) =>
      event.type === "fetch" ? fetch(request, { cache: "no-cache" }) : undefined,
  },
]);

// A link to a deal is the same page.
precacheAndRoute(files, { ignoreURLParametersMatching: [/./] });
clientsClaim();

// Any site on this origin can delete our cache. Asked for a file that it lacks, Workbox mends it.
const refill = (event) =>
  Promise.allSettled(
    files.map(({ url, integrity }) => createHandlerBoundToURL(url)({ event, params: { integrity } })),
  );

addEventListener("message", (event) => {
  if (event.data === "refill") event.waitUntil(refill(event));
  // A page that came from the network may be of this version already, and so needs no update.
  else if (["take over", `running ${version}`].includes(event.data)) self.skipWaiting();
  else if (String(event.data).startsWith("running ")) event.source.postMessage("fan: outdated");
});
