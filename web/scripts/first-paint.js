// Shows the table before Python has started, and keeps any input made meanwhile for Python to play.
// It knows no rules: it copies a picture that Python saved, or one that the build made.

const { body, documentElement: root } = document;
const find = (selector) => document.querySelector(selector);
const findAll = (selector) => document.querySelectorAll(selector);
const isLoading = () => body.dataset.state === "loading";
// Until a player chooses, a large screen with a mouse has the classic faces.
const suitsClassic = matchMedia("(min-width: 1236px) and (min-height: 740px) and (orientation: landscape) and (not (pointer: coarse))");

/** The last picture that any tab saved, and whether this tab was somewhere else. */
function savedPicture() {
  try {
    const saved = JSON.parse(localStorage.getItem("fan-solitaire:picture"));
    const tab = String(history.state).split("|")[1] ?? sessionStorage.getItem("fan-solitaire:place");
    return { saved, isAnotherTabs: Boolean(tab) && tab !== saved?.tab };
  } catch {
    return {};
  }
}

function paintLook(look) {
  for (const [name, value] of Object.entries(look)) body.setAttribute(`data-${name}`, value);
  for (const node of findAll(`[data-about="${look.game}"]`)) node.setAttribute("aria-current", "true");
}

/** The root and the browser's own bar cannot see the body's attributes, so they are told. */
function followLook() {
  const { theme = "system", cards, largePrint } = body.dataset;
  if (theme === "system") delete root.dataset.theme;
  else root.dataset.theme = theme;
  root.dataset.print = largePrint === "on" ? "large" : "";
  find("#table").dataset.faces = root.dataset.print || cards || (suitsClassic.matches ? "classic" : "bold");
  const paper = getComputedStyle(root).getPropertyValue("--paper").trim();
  for (const bar of findAll('meta[name="theme-color"]')) bar.content = paper;
}

function paintTable({ lang = root.lang, texts, attributes = [], piles }) {
  for (const [pile, cards] of Object.entries(piles)) {
    const slot = find(`[data-slot="${pile}"]`);
    slot.toggleAttribute("data-filled", cards.length > 0);
    slot.style.setProperty("--count", cards.length);
    cards.forEach((card, depth) => {
      const node = find(`[data-card="${card}"]`);
      node.dataset.pile = pile;
      node.toggleAttribute("data-covered", pile.startsWith("fan") && depth < cards.length - 1);
      node.style.setProperty("--count", cards.length);
      node.style.setProperty("--depth", depth);
      node.style.zIndex = depth + 1;
    });
  }
  for (const [id, name, value] of attributes) {
    if (value === null) find(`#${id}`).removeAttribute(name);
    else find(`#${id}`).setAttribute(name, value);
  }
  if (lang !== root.lang) return;
  for (const [id, text] of Object.entries(texts)) find(`#${id}`).textContent = text;
}

/** The cards of a board code, which a link may carry. */
function pilesOf(code, fans) {
  const ranks = "A23456789TJQK";
  const [homes, ...parts] = code.toUpperCase().split("-");
  const cardsIn = (part) => part.match(/[A2-9TJQK][HCDS]/g) ?? [];
  const cells = parts[fans]?.match(/^C(.*)/)?.[1].match(/0|../g) ?? [];
  return Object.fromEntries([
    ...parts.slice(0, fans).map((part, index) => [`fan-${index + 1}`, cardsIn(part)]),
    ...cells.map((cell, index) => [`cell-${index + 1}`, cardsIn(cell)]),
    ...[..."HCDS"].map((suit, index) => [`foundation-${suit}`, [...ranks.slice(0, ranks.indexOf(homes[index]) + 1)].map((rank) => rank + suit)]),
  ]);
}

/** Only Python can tell where the cards lie. Until then the table names the game and its rule. */
function introduce(game) {
  const introduction = Object.assign(document.createElement("div"), { id: "introduction" });
  for (const [tag, source] of [["h2", "#game"], ["p", "#rule"]]) {
    const { textContent } = find(`${source} [data-about="${game}"]`);
    introduction.append(Object.assign(document.createElement(tag), { textContent }));
  }
  find("#table").append(introduction);
}

function paint() {
  const query = new URLSearchParams(location.search);
  if (root.dataset.pageGame && !query.has("game")) query.set("game", root.dataset.pageGame);
  const firstDeals = JSON.parse(find("#first-deals").textContent);
  const { saved, isAnotherTabs } = savedPicture();
  const wanted = [query.get("game"), saved?.body?.game, ...Object.keys(firstDeals)];
  const key = wanted.find((key) => Object.hasOwn(firstDeals, key?.split(",")[0]));
  const [game] = key.split(","); // without its house rules
  const pictures = firstDeals[game];
  const first = pictures[Math.floor(Math.random() * pictures.length)];
  const isLink = ["deal", "board", "daily", "puzzle", "learn", "edit"].some((field) => query.has(field));
  const isSaved = saved?.body?.game === key && (isLink ? saved.address === location.search : !isAnotherTabs);
  const hasMoved = ["moves", "played", "why"].some((field) => query.has(field));
  const code = hasMoved ? !query.has("at") && !query.has("why") && query.get("cards") : (query.get("puzzle") ?? query.get("board"));

  paintLook({ ...saved?.body, ...(isSaved ? {} : first.body) });
  if (isSaved) {
    paintTable(saved);
  } else if (code && code.includes("-")) {
    paintTable({ texts: {}, piles: pilesOf(code, Number(first.body.fans)) });
  } else if (!saved && !isLink && !isAnotherTabs && key === game) {
    paintTable(first);
    body.dataset.firstDeal = first.deal;
  } else if (key === game && (query.has("game") || !isAnotherTabs)) {
    introduce(game);
  }
}

function keepEarlyInput() {
  const inputs = [];
  let press;
  const keep = (input, node) => {
    if (!("waiting" in node.dataset)) inputs.push(input); // a second try means the same again
    node.dataset.waiting = "";
  };
  self.takeEarlyInput = () => JSON.stringify(inputs.splice(0));
  addEventListener("python-live", () => {
    if (find("#help").open) inputs.push({ action: "help" });
    dispatchEvent(new Event("early-input"));
  });

  addEventListener("pointerdown", (event) => {
    const card = isLoading() && event.button === 0 && event.target.closest("[data-card]");
    press = card && { card, x: event.clientX, y: event.clientY };
  });
  addEventListener("pointerup", ({ clientX: x, clientY: y }) => {
    if (!press) return;
    const { card } = press.card.dataset;
    const under = document.elementFromPoint(x, y)?.closest("[data-pile], [data-slot]")?.dataset;
    if (Math.hypot(x - press.x, y - press.y) < 10) keep({ card }, press.card);
    else if (under) keep({ card, pile: under.pile ?? under.slot }, press.card);
    press = null;
    dispatchEvent(new Event("early-input")); // Python may have started since the press
  });
  addEventListener("click", (event) => {
    const button = isLoading() && event.target.closest("[data-action]:not([aria-disabled=true])");
    if (button) keep({ ...button.dataset }, button);
  });
}

try {
  paint();
} catch {
  // A damaged picture. Python paints the table.
}
followLook();
new MutationObserver(followLook).observe(body, { attributeFilter: ["data-theme", "data-cards", "data-large-print"] });
for (const query of [suitsClassic, matchMedia("(prefers-color-scheme: dark)")]) query.addEventListener("change", followLook);
keepEarlyInput();
// Chrome offers this only once, and before Python is up.
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  self.installPrompt = event;
});
find("#early-help").addEventListener("click", (event) => {
  event.preventDefault();
  find("#help").showModal();
});
