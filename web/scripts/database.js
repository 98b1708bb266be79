// The saves in IndexedDB, as texts under keys, with a copy in memory that Python reads at once.
// The moves of games have a store of their own, and are copied only when they are wanted.
// fan/saves/store.py says what each call is for. Lists cross as JSON, which is quickest.
import { openDB } from "idb";

const NAME = "fan-solitaire";
const VERSION = 3;
const STORES = ["values", "rounds"];

const storeOf = (key) => (key.startsWith("round:") ? "rounds" : "values");
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export class Database {
  isOpen = false;
  onChange = () => {};
  onClose = () => {};
  #texts = new Map(); // null for a key that is known to be absent
  #otherTabs = new BroadcastChannel(NAME);
  #connection;

  constructor() {
    this.#otherTabs.onmessage = ({ data }) => this.#catchUp(data);
    addEventListener("pageshow", ({ persisted }) => persisted && this.#drop());
    this.open().catch(() => {}); // Python asks again, and tells the player
  }

  open() {
    return (this.#connection ??= this.#connect().catch((error) => {
      this.#connection = undefined;
      throw error;
    }));
  }

  async #connect() {
    const closed = () => {
      this.#connection = undefined;
      this.onClose();
    };
    const database = await openDB(NAME, VERSION, {
      // If the browser has wiped it under an open page, what the page holds goes back in.
      upgrade: (created, _from, _to, transaction) => {
        for (const name of STORES) created.createObjectStore(name);
        for (const [key, text] of this.#texts) if (text !== null) transaction.objectStore(storeOf(key)).put(text, key);
      },
      blocking: (_from, _to, { target }) => {
        target.close();
        closed();
      },
      terminated: closed,
    });
    const transaction = reading(database);
    const values = await entries(transaction.objectStore("values"));
    await this.#read(transaction, [...this.#texts.keys()], new Map(values));
    this.isOpen = true;
    this.onChange();
    return database;
  }

  /** A page that the browser kept asleep may have missed news, and so reads everything again. */
  async #drop() {
    const connection = this.#connection;
    this.#connection = undefined;
    await Promise.all([connection?.then((database) => database.close()), this.open()]).catch(this.onClose);
  }

  /** Copies `keys`, unless they are `found` already, and the game that each `table` key names. */
  async #read(transaction, keys, found = new Map()) {
    const get = async (key) => found.set(key, (await transaction.objectStore(storeOf(key)).get(key)) ?? null);
    await Promise.all(keys.filter((key) => !found.has(key)).map(get));
    const tables = [...found].filter(([key, text]) => key.endsWith(":table") && typeof text === "string");
    await Promise.all(tables.map(([, text]) => get(text.slice(1, -1))));
    for (const [key, text] of found) this.#texts.set(key, text);
  }

  async #catchUp(changed) {
    const erased = changed.filter((key) => key.endsWith("*")).flatMap((key) => this.#keys(key.slice(0, -1)));
    const wanted = changed.filter((key) => storeOf(key) === "values" || this.#texts.has(key));
    await this.load(JSON.stringify([...wanted, ...erased])).then(this.onChange, this.onClose);
  }

  #keys(prefix) {
    return [...this.#texts.keys()].filter((key) => key.startsWith(prefix) && this.#texts.get(key) !== null);
  }

  get = (key) => this.#texts.get(key);
  has = (key) => this.#texts.has(key);
  keys = (prefix) => JSON.stringify(this.#keys(prefix));

  async load(keys) {
    await this.#read(reading(await this.open()), JSON.parse(keys));
  }

  release(keys) {
    for (const key of JSON.parse(keys)) this.#texts.delete(key);
  }

  async scan(prefix) {
    const store = reading(await this.open()).objectStore(storeOf(prefix));
    return JSON.stringify(await entries(store, startingWith(prefix)));
  }

  /** Whether any value had been changed from elsewhere, and so went through `resolve`. */
  async commit(changes, resolve, durability) {
    const database = await this.open();
    const written = new Map();
    let transaction;
    let wasResolved = false;
    const write = async ([key, [base, ours]]) => {
      const store = transaction.objectStore(storeOf(key));
      if (key.endsWith("*")) {
        for (const erased of [key, ...this.#keys(key.slice(0, -1))]) written.set(erased, null);
        return store.delete(startingWith(key.slice(0, -1)));
      }
      const theirs = (await store.get(key)) ?? null;
      const isOurs = theirs === base || theirs === ours;
      const text = isOurs ? ours : (resolve(key, base ?? undefined, ours ?? undefined, theirs ?? undefined) ?? null);
      wasResolved ||= !isOurs;
      written.set(key, text);
      return text === null ? store.delete(key) : store.put(text, key);
    };
    try {
      transaction = database.transaction(STORES, "readwrite", { durability });
      await Promise.all([...Object.entries(JSON.parse(changes)).map(write), transaction.done]);
    } catch (error) {
      try {
        transaction.abort();
      } catch {
        // It never began, or the failure has aborted it already.
      }
      // Safari can lose a connection without a word, so the next try makes a new one.
      database.close();
      this.#connection = undefined;
      throw error;
    }
    for (const [key, text] of written) this.#texts.set(key, text);
    if (written.size) this.#otherTabs.postMessage([...written.keys()]);
    return wasResolved;
  }
}

function reading(database) {
  const transaction = database.transaction(STORES);
  transaction.done.catch(() => {}); // each request reports the failure too
  return transaction;
}

async function entries(store, range) {
  const [keys, texts] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
  return keys.map((key, index) => [key, texts[index]]);
}
