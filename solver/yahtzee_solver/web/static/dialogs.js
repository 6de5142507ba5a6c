// What the dialogs share. Closing one really cancels what it asked of the server.

import { call } from "./api.js";
import { byId, show } from "./dom.js";

// Opens it, and returns a function that runs some work for it and shows any error there.
// `submit` is such work; the dialog closes once that has succeeded.
export function openDialog(id, submit, whenRefused = () => {}) {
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
      await submit(send);
      close();
    });
    isSubmitting = false;
  });
  dialog.oncancel = () => wanted.abort();
  dialog.onclose = () => dialog.open || wanted.abort();
  for (const cancel of dialog.querySelectorAll("[data-closes]")) cancel.onclick = close;
  show(byId(`${id}-error`));
  dialog.showModal();
  return attempt;
}
