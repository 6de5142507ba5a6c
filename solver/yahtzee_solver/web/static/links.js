// Links that carry a game or house rules after the #. docs/file-format.md has their format.

import { openDialog } from "./dialogs.js";
import { byId, show } from "./dom.js";
import { MAX_NAME_LENGTH, MAX_TEXT_BYTES } from "./limits.js";

const LINK = /^#(game|rules)=([\w-]*)/; // what follows, such as a sentence's full stop, is no part of it
const NAME = /^# Name: (.*)/;
const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const SLICE_BYTES = 256; // a browser inflates all that it is given at once, to a thousand times the size

const DAMAGED = "This link is cut off or damaged. Copy all of it, or ask for it again.";
const TOO_LONG = `This link's text is over the limit of ${MAX_TEXT_BYTES / 1024} KiB.`;

let closeArrival = null;

function checkBrowser() {
  if (!window.CompressionStream) throw new Error("This browser is too old for links. A game can still be sent as a file.");
}

async function pack(text) {
  checkBrowser();
  const deflated = new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate")));
  const binary = Array.from(new Uint8Array(await deflated.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

// It stops just past the limit.
async function inflate(code) {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let given = 0;
  const slices = new ReadableStream({
    pull: (stream) => (given < bytes.length ? stream.enqueue(bytes.slice(given, (given += SLICE_BYTES))) : stream.close()),
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0; size <= MAX_TEXT_BYTES; size += parts.at(-1).length) {
    const { value, done } = await reader.read();
    if (done) break;
    parts.push(value);
  }
  return new Blob(parts);
}

async function unpack(code) {
  checkBrowser();
  if (code.length > 2 * MAX_TEXT_BYTES) throw new Error(TOO_LONG);
  const file = await inflate(code).catch(() => null);
  if (!file?.size) throw new Error(DAMAGED);
  if (file.size > MAX_TEXT_BYTES) throw new Error(TOO_LONG);
  return file;
}

export const sendGame = (record) => sendLink("game", record, "The link holds the game so far, with its rules and the players' names.");
export const sendRules = (name, toml) => sendLink("rules", `# Name: ${name}\n${toml}`, "The link holds these rules and their name.");

// Sharing and copying have buttons, since a browser allows them only straight after a tap.
function sendLink(kind, text, about) {
  const [field, attempt] = [byId("share-link"), openDialog("share")];
  field.value = "";
  field.onfocus = () => field.select();
  show(byId("share-about"), about);
  byId("share-local").hidden = !THIS_COMPUTER.test(location.hostname);
  byId("share-sheet").hidden = !navigator.share;
  const made = attempt(async () => (field.value = `${location.origin}${location.pathname}#${kind}=${await pack(text)}`));
  byId("share-sheet").onclick = () => field.value && navigator.share({ url: field.value })
    .catch(({ name }) => name === "AbortError" || show(byId("share-news"), "It could not be shared. Copy it instead."));
  byId("share-copy").onclick = async () => {
    await made;
    if (field.value) show(byId("share-news"), (await copy(field)) ? "The link is copied." : "Select the link, and copy it from there.");
  };
}

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    return document.execCommand("copy"); // a plain http page has no other clipboard
  }
}

export const hasLink = () => LINK.test(location.hash);

// `showGame` gets the view of a game, and `showRules` the form of some rules and their name.
export function followLink({ isUnderWay, showGame, showRules }) {
  if (!hasLink()) return;
  const [, kind, code] = LINK.exec(location.hash);
  const { hash } = location;
  closeArrival?.();
  const isEditing = Boolean(document.querySelector("dialog[open][data-edits]"));
  let found = null;

  function accept() {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    (kind === "game" ? showGame : showRules)(...found);
  }

  async function read(send) {
    const file = await unpack(code);
    if (kind === "game") return [await send("load", file)];
    const text = await file.text();
    const name = (NAME.exec(text)?.[1] ?? "").slice(0, MAX_NAME_LENGTH).replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "").trim();
    return [await send("settings", { house_rules: text }), name];
  }

  show(byId("link-title"), kind === "game" ? "A game from a link" : "House rules from a link");
  show(byId("link-about"), "Reading the link…");
  byId("link-show").disabled = true;
  const attempt = openDialog("link", accept, { whenRefused: () => show(byId("link-about"), "The link cannot be opened. Your own game is as it was.") });
  attempt(async (send, close) => {
    closeArrival = close;
    // Until it is read, which may wait for the solver to start, a reload keeps the link.
    found = await read(send).finally(() => location.hash === hash && history.replaceState(null, "", location.pathname + location.search));
    const cautions = [
      kind === "game" && isUnderWay() && "You have a game under way. It stays as it is, and you can go back to it.",
      isEditing && "The form that you have open will close, without being saved.",
    ].filter(Boolean);
    if (!cautions.length) return accept();
    show(byId("link-about"), cautions.join(" "));
    byId("link-show").disabled = false;
  });
}
