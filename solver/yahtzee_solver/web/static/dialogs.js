// What the dialogs share. Closing one really cancels what it asked of the server.

import { call } from "./api.js";
import { byId, html, show } from "./dom.js";

export const STAY_OPEN = Symbol("what a `submit` returns if the user has more to decide");

// Each dialog is a form, with a place for errors above its buttons.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".actions").prepend(html("p", { id: `${dialog.id}-error`, class: "error", role: "alert" }));
  show(dialog, html("form", { method: "dialog" }, [...dialog.childNodes]));
}

// Opens it, and returns a function that runs some work for it and shows any error there.
// `submit` is such work; the dialog closes once that has succeeded. While `isEdited`, leaving it
// any other way asks first.
export function openDialog(id, submit, { whenRefused = () => {}, isEdited = () => false } = {}) {
  const dialog = byId(id);
  const wanted = new AbortController();
  const { signal } = wanted;
  const close = () => {
    wanted.abort();
    dialog.close();
  };
  const send = (route, body) => call(route, body, { signal });
  let running = 0;

  async function attempt(work) {
    dialog.ariaBusy = String(++running > 0);
    show(byId(`${id}-error`));
    try {
      await work(send, close);
    } catch (error) {
      if (signal.aborted) return;
      show(byId(`${id}-error`), error.message);
      whenRefused(error);
    } finally {
      dialog.ariaBusy = String(--running > 0);
    }
  }

  let isSubmitting = false;
  dialog.querySelector("form").onsubmit = submit && (async (event) => {
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    await attempt(async () => {
      if ((await submit(send)) !== STAY_OPEN) close();
    });
    isSubmitting = false;
  });
  const mayLeave = () => !isEdited() || confirm("Close this, and drop what you have entered?");
  dialog.oncancel = (event) => (!event.cancelable || mayLeave() ? wanted.abort() : event.preventDefault());
  // A browser lets a page refuse only one `cancel` in a row.
  dialog.onkeydown = (event) => {
    if (event.key !== "Escape" || !isEdited()) return;
    event.preventDefault();
    if (!event.repeat && mayLeave()) close();
  };
  dialog.onclose = () => dialog.open || wanted.abort();
  for (const cancel of dialog.querySelectorAll("[data-closes]")) cancel.onclick = () => void (mayLeave() && close());
  for (const stale of dialog.querySelectorAll(`#${id}-error, #${id}-news`)) show(stale);
  dialog.showModal();
  return attempt;
}
