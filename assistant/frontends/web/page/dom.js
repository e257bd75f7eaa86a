// Building the page. Text only ever becomes a text node, so nobody's words can be markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(3).filter((child) => child || child === 0);

export function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) made[key] = value;
    else if (key.startsWith("--")) made.style.setProperty(key, value);
    else if (value !== false && value != null) made.setAttribute(key, value);
  }
  made.append(...present(children));
  return made;
}

export const button = (kind, label, onclick, properties = {}) =>
  element(`button.${kind}`, { type: "button", onclick, ...properties }, label);

// Keeps the keyboard's place, which a redrawn button would otherwise lose.
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.textContent;
  parent.replaceChildren(...present(children));
  if (focused) [...parent.querySelectorAll("button")].find((one) => one.textContent === focused)?.focus();
}

export const section = (title, ...children) => element("section", {}, element("h2", {}, title), children);

export const empty = (title, text, ...more) =>
  element("div.empty", {}, element("h2", {}, title), element("p", {}, text), more);

export function bar(name, value, goal, shown = goal ? `${value}/${goal}` : value) {
  const meter = { role: "meter", "aria-label": name, "aria-valuenow": value, "aria-valuemin": 0, "aria-valuemax": goal };
  const shape = { "--share": value / goal, "--steps": goal > 1 && goal <= 20 ? goal : 1 };
  return element("div.bar", {}, element("span", {}, name), element("b", {}, shown), goal ? element("i", { ...meter, ...shape }) : null);
}

export function card(face) {
  const suits = { "♠": "espadas", "♥": "copas", "♦": "ouros", "♣": "paus" };
  const suit = face.slice(-1);
  if (!suits[suit]) return element("span.card.joker", { role: "img", "aria-label": face }, "★");
  const name = { role: "img", "aria-label": `${face.slice(0, -1)} de ${suits[suit]}` };
  return element(`span.card.${"♥♦".includes(suit) ? "red" : ""}`, name, face.slice(0, -1), element("small", {}, `${suit}\ufe0e`));
}

// A sheet from the bottom of the screen. Each option is a label, a note and what to do.
export function pick(title, options) {
  const dialog = byId("picker");
  const choose = (act) => () => (dialog.close(), act());
  const rows = options.map(([label, note, act]) => button("row", [element("b", {}, label), element("small", {}, note)], choose(act)));
  fill(dialog, element("h2", { id: "picker-title" }, title), element("div.rows", {}, rows), button("", "Cancelar", () => dialog.close()));
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.showModal();
}

// A browser may keep nothing, as in a private window.
export const remembered = {
  get(name, otherwise) {
    try {
      return JSON.parse(localStorage.getItem(name)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(name, JSON.stringify(value));
    } catch {}
  },
};
