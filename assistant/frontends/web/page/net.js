// Talking to the table: requests, and the live stream that finds its way back.

const SILENCE = 25_000; // the server speaks every ten seconds, so a stream this quiet is dead
const PATIENCE = 12_000;
const LONGEST_PAUSE = 4000;

export const isScreen = location.pathname === "/tv";
const credentials = () => (isScreen ? { Authorization: `Bearer ${location.hash.slice(1) || "-"}` } : {});

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

// The server answered, and said no. Any other error is the network's.
export class Refused extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function checked(response) {
  if (response.ok) return response;
  throw new Refused(response.status, (await response.json()).error);
}

export async function api(route, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  const headers = { ...credentials(), "Content-Type": "application/json" };
  const posting = body ? { method: "POST", body: JSON.stringify(body) } : {};
  try {
    return await (await checked(await fetch(`/api/${route}`, { headers, signal: giveUp.signal, ...posting }))).json();
  } finally {
    clearTimeout(timer);
  }
}

async function* events(after, connection) {
  const response = await checked(await fetch(`/api/stream?after=${after}`, { headers: credentials(), signal: connection.signal }));
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unread = "";
  for (;;) {
    const timer = setTimeout(() => connection.abort(), SILENCE);
    const { value, done } = await reader.read().finally(() => clearTimeout(timer));
    if (done) return;
    const blocks = (unread + decoder.decode(value, { stream: true })).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const [, kind, data] = block.match(/event: (\w+)\ndata: ([^\n]*)/) ?? [];
      if (kind) yield [kind, JSON.parse(data)];
    }
  }
}

// Goes on from line `after` until the server no longer knows this person.
export async function follow(after, on) {
  let connection, wake;
  let failures = 0;
  const startOver = () => (connection.abort(), wake?.());
  document.addEventListener("visibilitychange", () => document.hidden || startOver());
  addEventListener("online", startOver);
  addEventListener("offline", startOver);
  for (;;) {
    connection = new AbortController();
    const opening = setTimeout(() => connection.abort(), PATIENCE);
    try {
      for await (const [kind, data] of events(after, connection)) {
        clearTimeout(opening);
        failures = 0;
        on.connection(true);
        if (kind === "state") on.state(data);
        else if (data.number > after) {
          after = data.number;
          on.line(data);
        }
      }
    } catch (error) {
      if (error.status === 401) return;
    } finally {
      clearTimeout(opening);
      connection.abort();
    }
    if (failures) on.connection(false);
    await new Promise((resolve) => setTimeout((wake = resolve), Math.min(400 * failures++, LONGEST_PAUSE)));
  }
}
