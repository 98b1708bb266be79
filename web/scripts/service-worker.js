// Keeps one whole version of the site for offline play. A new version installs only if every file
// arrives with the hash that the build gave it, and then waits until the player asks for it.
import { clientsClaim, setCacheNameDetails } from "workbox-core";
import { addPlugins, createHandlerBoundToURL, precacheAndRoute } from "workbox-precaching";

const files = self.__WB_MANIFEST; // filled in by the build

// The name ends in this copy's address, so other sites on the same origin are left alone.
setCacheNameDetails({ prefix: "fan-solitaire" });

addPlugins([
  {
    // Workbox would download again what the page has just loaded; asking if it changed is enough.
    requestWillFetch: async ({ request }) => new Request(request, { cache: "no-cache" }),

    // The copy has been deleted, and the server no longer has this version of the file.
    async handlerDidError({ request, event }) {
      if (event.type !== "fetch") return undefined;
      const response = await fetch(request, { cache: "no-cache" });
      // This version can never be whole again. The page that arrives installs its own.
      if (response.ok && request.mode === "navigate") self.registration.unregister();
      return response;
    },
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
  if (event.data === "take over") self.skipWaiting();
  if (event.data === "refill") event.waitUntil(refill(event));
});
