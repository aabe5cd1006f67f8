// Every URL is relative to the page's own, which holds the token.

const GONE = "The viewer has stopped; start `gliomaseg view` again.";

export async function request(route, query = {}, body = undefined) {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`${route}?${new URLSearchParams(query)}`, { method, body }).catch(
    () => Promise.reject(new Error(GONE)),
  );
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** Send `[name, file]` pairs, a few at a time, and give the name of their batch. */
export async function upload(files, onProgress) {
  const batch = crypto.randomUUID();
  const queue = files.values();
  let sent = 0;
  const send = async () => {
    for (const [name, file] of queue) {
      await request("file", { batch, name }, file);
      onProgress(++sent);
    }
  };
  await Promise.all([send(), send(), send(), send()]);
  return batch;
}

/** Segment, calling back with each stage, and give the new state. */
export async function segment(order, onStage) {
  const response = await request("open", {}, JSON.stringify(order));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (pending + piece.value).split("\n");
    pending = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (!message.stage) return message;
      onStage(message.stage);
    }
  }
  throw new Error(GONE);
}
