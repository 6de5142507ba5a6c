// Calls to the server. A failure is an Error whose message can be shown as it is.

export async function call(route, body, signal) {
  const isFile = body instanceof Blob;
  const request = body && {
    method: "POST",
    signal,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  };
  let response;
  try {
    response = await fetch(`api/${route}`, request);
  } catch {
    throw new Error("The server does not answer. Is yahtzee serve still running?");
  }
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The server failed (${response.status}).`);
  return answer;
}
