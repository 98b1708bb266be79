// Starts PyScript, shows how far it is, and says so if it cannot start.
// The build puts this script into the page itself, so that it cannot be the file that fails to load.
// It runs just after the table is laid, so nothing that the cards need waits behind the runtime.
import { readBackup } from "./backup-file.js";
import { Database } from "./database.js";
import { download } from "./downloads.js";
import { _ } from "./language.js";

const { config, pyscript, files } = self.__RUNTIME; // filled in by the build
// WebKit's import() would not heed <base>.
const whole = (path) => new URL(path, document.baseURI).href;
const interpreter = whole(config.interpreter);
const STALL_MILLISECONDS = 45_000;
const PROGRESS_STEPS = 20; // each one costs a frame, which a slow device takes from the start

const element = (id) => document.getElementById(id);
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
let live = false;
let broken = false;
let stall;
let shownStep;

function showFailure(reason) {
  document.body.dataset.state = "failed";
  element("failure-reason").textContent = reason;
  element("failure").hidden = false;
}

function hideFailure() {
  if (document.body.dataset.state === "failed") document.body.dataset.state = "loading";
  element("failure").hidden = true;
}

function fail(error) {
  if (live || broken) return;
  broken = true;
  clearTimeout(stall);
  if (error) console.error(error);
  showFailure(reasonFor(error));
}

function reasonFor(error) {
  if (!self.WebAssembly) return _("This browser has WebAssembly turned off, and the game needs it.");
  if (error instanceof WebAssembly.CompileError) {
    return _("This browser is too old for the game, or the download was damaged.");
  }
  if (error?.downloading) {
    return _("A part of the game could not be downloaded. Check your connection.");
  }
  return _("The game was downloaded, but Python could not start it.");
}

// A stall is only reported: if the download does go on, so does the start.
function showProgress(share) {
  if (live || broken) return;
  if (!element("failure").hidden) hideFailure();
  clearTimeout(stall);
  const stalled = _("Loading has stalled. Check your connection.");
  stall = setTimeout(showFailure, STALL_MILLISECONDS, stalled);
  const step = Math.floor(share * PROGRESS_STEPS);
  if (step === shownStep) return;
  shownStep = step;
  if (share < 1) {
    element("loading-progress").value = step / PROGRESS_STEPS;
    const text = _("Loading the game… {percent}%");
    element("loading-text").textContent = text.replace("{percent}", (step * 100) / PROGRESS_STEPS);
  } else {
    element("loading-progress").removeAttribute("value"); // this part cannot be measured
    element("loading-text").textContent = _("Starting Python…");
  }
}

async function start() {
  if (self.isTooOld) return; // before-paint.js says so
  performance.mark("runtime-requested");
  if (self.languagePack) files.catalogue = { path: whole(languagePack.catalogue) };
  showProgress(0);
  try {
    self.runtimeDownloads = download(files, interpreter, showProgress);
    Object.assign(self, { savedGames: new Database(), readBackup }); // opens while those load
    const running = parsed.then(() => import(whole(pyscript))); // the app needs the whole page
    await Promise.all([self.runtimeDownloads, import(interpreter), running]);
  } catch (error) {
    fail(Object.assign(error, { downloading: true }));
  }
}

// If the offline copy is what fails, its cure may be waiting, with no Python to offer the update.
async function retry() {
  try {
    const { scope, waiting } = await navigator.serviceWorker.getRegistration();
    if (scope === whole(".")) {
      waiting.postMessage("take over");
      await new Promise((resolve) => waiting.addEventListener("statechange", resolve));
    }
  } catch {
    // There is no offline copy, or no newer one.
  }
  location.reload();
}

// PyScript would look for the interpreter beside the page, and not at the site's root.
document.querySelector("script[type=py]").setAttribute("config", JSON.stringify({ ...config, interpreter }));
self.loaderRuns = true; // or before-paint.js takes it that the browser could not parse this
element("retry").addEventListener("click", retry);
addEventListener("python-failed", (event) => fail(event.detail));
addEventListener("python-live", () => {
  performance.mark("python-live");
  live = true;
  clearTimeout(stall);
  hideFailure();
});
// PyScript logs an exception in web/main.py, and then reports that the script is done.
addEventListener("py:done", () => fail(), true);
// The cards get their frame first. A hidden tab draws none, and so does not wait for one.
new Promise((resolve) => {
  requestAnimationFrame(() => setTimeout(resolve));
  setTimeout(resolve, 300);
}).then(start);
