// Lines on their way. Each keeps its id however often it is sent, so the table plays it once.

import { button, byId, element } from "./dom.js";
import { add, toTheEnd } from "./feed.js";
import { api, pause, Refused } from "./net.js";

const KEEPS_TRYING = 20_000; // after that the moment has passed, and only the player can say whether to insist
const DOUBLE_TAP = 600;

let queue = Promise.resolve();
let latest = { text: "", at: 0 };

const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

function download(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  const link = element("a", { href: URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" })), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function deliver(body, until) {
  for (;;) {
    try {
      return await api("say", body);
    } catch (error) {
      if (error instanceof Refused || Date.now() > until) throw error;
      await pause(1000);
      if (Date.now() > until) throw error;
    }
  }
}

function send(body) {
  const note = element("small", {}, "Enviando…");
  const slip = element("div.slip", {}, element("q", {}, body.text.slice(0, 200)), note);
  const until = Date.now() + KEEPS_TRYING;
  byId("unsent").append(slip);
  toTheEnd();
  queue = queue.then(async () => {
    try {
      if (Date.now() > until) throw new Error();
      const reply = await deliver(body, until);
      slip.remove();
      // A line that the log does not keep will never come down the stream.
      if (!reply.number && reply.text) add({ ...reply, speaker: "Você", said: body.text.slice(0, 200) }, true);
      Object.entries(reply.files ?? {}).forEach(([name, data]) => download(name, data));
    } catch (error) {
      note.textContent = error instanceof Refused ? error.message : "A mesa não respondeu.";
      note.setAttribute("role", "alert");
      slip.append(button("", "Tentar de novo", () => (slip.remove(), send(body))), button("", "Descartar", () => slip.remove()));
      toTheEnd();
    }
  });
}

export function say(text, more = {}) {
  send({ id: newId(), text, secret: byId("secret").getAttribute("aria-checked") === "true", ...more });
}

// A button's phrase. A second tap right after the first is a slip of the thumb.
export function tap(text) {
  const isAgain = text === latest.text && Date.now() - latest.at < DOUBLE_TAP;
  latest = { text, at: Date.now() };
  if (!isAgain) say(text);
}
