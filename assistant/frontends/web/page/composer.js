// The text box, with its completions and history, and the buttons above it.

import { button, byId, element, fill, remembered } from "./dom.js";
import { api } from "./net.js";
import { say, tap } from "./outbox.js";

const MOST_REMEMBERED = 50;
const LONGEST_ASSISTED = 600;
const LARGEST_FILE = 2_000_000;

const [form, box, hints, more, file] = ["composer", "line", "hints", "more", "file"].map(byId);
let history = remembered.get("history", []); // latest first
let place = -1;
let draft = "";
let completions = [];
let timer;

function showHints(found, chips = found.map((one) => chip(one.text, `${one.line} `))) {
  completions = found;
  more.setAttribute("aria-expanded", "false");
  fill(hints, chips);
}

// Pressing one must not take the focus, or a phone would drop its keyboard.
const chip = (label, text) => button("chip", label, () => write(text), { onmousedown: (event) => event.preventDefault() });

function fit() {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
}

function typed() {
  const text = box.value;
  fit();
  clearTimeout(timer);
  if (!text.trim() || text.length > LONGEST_ASSISTED || text.includes("\n")) return showHints([]);
  timer = setTimeout(async () => {
    const found = await api(`complete?text=${encodeURIComponent(text.toWellFormed?.() ?? text)}`).catch(() => []);
    if (box.value === text) showHints(found);
  }, 90);
}

export function write(text) {
  box.value = text;
  box.focus();
  typed();
}

function recall(step) {
  if (place < 0) draft = box.value;
  place = Math.min(Math.max(place + step, -1), history.length - 1);
  box.value = place < 0 ? draft : history[place];
  fit();
  showHints([]);
}

export function showChoices({ question, offers }) {
  const buttons = (question?.answers ?? offers).map((one) =>
    button(["cancela", "não"].includes(one.phrase) ? "" : "primary", one.label, () => tap(one.phrase)),
  );
  fill(byId("choices"), question && element("p", {}, question.text), buttons.length ? element("div.buttons", {}, buttons) : null);
}

export const attach = () => file.click();

form.onsubmit = (event) => {
  event.preventDefault();
  const text = box.value.trim();
  if (!text) return;
  say(text);
  if (text.length <= LONGEST_ASSISTED) history = [text, ...history.filter((one) => one !== text)].slice(0, MOST_REMEMBERED);
  remembered.set("history", history);
  place = -1;
  box.value = "";
  typed();
};

box.oninput = typed;
box.onkeydown = (event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (event.isComposing || event.shiftKey) return;
  if (event.key === "Enter") form.requestSubmit();
  else if (event.key === "Tab" && completions.length && !box.value.endsWith(" ")) write(`${completions[0].line} `);
  else if (event.key === "Escape") showHints([]);
  else if (step && !box.value.includes("\n")) recall(step);
  else return;
  event.preventDefault();
};

more.onclick = () => {
  const isOpen = more.getAttribute("aria-expanded") === "true";
  const tools = [button("chip", "Desfazer", () => (showHints([]), tap("desfaz"))), button("chip", "Anexar ficha", attach)];
  showHints([], isOpen ? [] : [...tools, ...history.slice(0, 12).map((one) => chip(one, one))]);
  more.setAttribute("aria-expanded", String(!isOpen));
};

file.onchange = () => {
  const [chosen] = file.files;
  const reader = new FileReader();
  reader.onload = () => say("importa", { file: { name: chosen.name, data: reader.result.split(",").pop() } });
  if (chosen) reader.readAsDataURL(chosen.slice(0, LARGEST_FILE + 1)); // enough for the table to refuse it
  file.value = "";
  showHints([]);
};

byId("secret").onclick = ({ currentTarget: toggle }) => {
  const isOn = toggle.getAttribute("aria-checked") !== "true";
  toggle.setAttribute("aria-checked", String(isOn));
  box.placeholder = isOn ? "Rolando em segredo" : "O que você faz?";
};
