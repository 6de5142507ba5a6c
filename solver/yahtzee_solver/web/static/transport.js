// How a request reaches the solver: by HTTP. The site has a file of its own in this one's place.

const PROGRESS_MS = 3000;

export const SILENT = "The server does not answer. Is yahtzee serve still running? Nothing is lost.";
export const WHERE_IT_FITS = "";

// The status is 0 if nothing came back, and 503 if it is worth another try.
export async function send(route, body, signal) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const request = body && { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  try {
    const response = await fetch(`api/${route}${isFile ? "?averages=false" : ""}`, { ...request, signal });
    const answer = response.json();
    return { status: response.status, answer: await (response.ok ? answer : answer.catch(() => ({}))) };
  } catch {
    return { status: 0 };
  }
}

// Either a solve is under way, or `text` says what is. `done` is a share, where one is known.
export async function progress() {
  const solve = (await send("progress", null, AbortSignal.timeout(PROGRESS_MS))).answer?.solves?.[0];
  return solve ? { done: solve.done } : { text: "Waiting for the server…" };
}
