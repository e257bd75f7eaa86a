// Getting in, and keeping each part of the page up to date.

import * as board from "./board.js";
import * as composer from "./composer.js";
import { button, byId, element, fill, remembered } from "./dom.js";
import * as feed from "./feed.js";
import * as master from "./master.js";
import { api, follow, isScreen, pause, Refused } from "./net.js";
import { tap } from "./outbox.js";
import * as sheet from "./sheet.js";

const FIRST_PHRASES = ["rola 2d6+1", "o que faz Nervos de Aço?", "ajuda"];

const { body, documentElement: root } = document;
const wide = matchMedia("(min-width: 900px)");
const state = {};
let wasUp = false;

// A wide screen shows the conversation beside whichever tab is open.
const toTheTalk = () => wide.matches || go("talk");
const act = {
  go,
  attach: () => (toTheTalk(), composer.attach()),
  tap: (phrase) => (toTheTalk(), tap(phrase)),
  write: (text) => (toTheTalk(), composer.write(text)),
  open: (id) => (sheet.choose(id), go("sheet")),
};

function go(tab) {
  body.dataset.tab = tab === "talk" && wide.matches ? "sheet" : tab;
  for (const one of document.querySelectorAll("nav button")) {
    one.setAttribute("aria-current", String(one.dataset.tab === body.dataset.tab));
  }
  if (tab === "talk") document.querySelector("nav").classList.remove("has-news");
  if (tab === "master") master.open(act);
  showTheSheet();
}

const showTheSheet = () => state.me && body.dataset.tab === "sheet" && sheet.show(state, act);

function showWhoIAm({ me, board: { cast, order } }) {
  const mine = cast.find((one) => one.id === me.me);
  byId("who").textContent = mine && !me.is_master ? mine.name : me.name;
  byId("standing").textContent = me.is_master ? "Mestre" : (mine?.status.join(" · ") ?? "Ainda sem personagem");
  byId("secret").hidden = document.querySelector("nav [data-tab=master]").hidden = !me.is_master;
  const up = order?.places.find((one) => one.state === "up");
  const plays = (id) => me.sheets.some((one) => one.id === id) || (me.is_master && !cast.find((one) => one.id === id)?.owner);
  const isUp = Boolean(up?.members.some(plays));
  byId("my-turn").hidden = !isUp;
  byId("my-turn").firstChild.textContent = isUp ? `É a sua vez: ${up.name}` : "";
  document.title = isUp ? "Sua vez! · Curinga" : "Curinga";
  if (isUp && !wasUp && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  wasUp = isUp;
}

function onState(parts) {
  Object.assign(state, parts);
  body.dataset.screen = isScreen ? "tv" : "table";
  if (parts.board) {
    board.showOrder(state.board);
    board.show(state, !isScreen && act);
  }
  if (isScreen) return;
  showWhoIAm(state);
  if (parts.me) composer.showChoices(state.me);
  if (state.me.is_master) master.show(state, act);
  showTheSheet();
}

function onLine(line) {
  feed.add(line, line.speaker === state.me?.name);
  if (body.dataset.tab !== "talk") document.querySelector("nav").classList.add("has-news");
  if (!state.me?.sheets.length || state.me.is_master) showTheSheet();
}

function joined(invite) {
  body.dataset.screen = "join";
  byId("join-code").value = invite;
  byId("join-code-row").hidden = Boolean(invite);
  byId("join-name").focus();
  return new Promise((resolve) => {
    byId("join-form").onsubmit = async (event) => {
      event.preventDefault();
      try {
        await api("join", { invite: byId("join-code").value.split("#").pop(), name: byId("join-name").value });
        resolve();
      } catch (error) {
        const advice = error.status === 409 ? " Se é você, peça ao Mestre para remover o seu nome, e entre de novo." : "";
        byId("join-error").textContent = error instanceof Refused ? error.message + advice : "A mesa não respondeu. Confira o Wi-Fi.";
        byId("join-code-row").hidden &&= error.status !== 403;
      }
    };
  });
}

function stop(message) {
  body.dataset.screen = "loading";
  byId("loading-text").textContent = message;
}

async function start() {
  let invite = isScreen ? "" : location.hash.slice(1);
  for (;;) {
    try {
      const last = await feed.open(act.write);
      if (invite) await api("invite", { invite }).catch(() => {});
      if (!isScreen) history.replaceState(null, "", "/");
      go("talk");
      await follow(last, { state: onState, line: onLine, connection: (isOn) => (byId("offline").hidden = isOn) });
      return location.reload(); // this person is no longer at the table
    } catch (error) {
      if (error.status !== 401) {
        stop("A mesa não respondeu. Confira o Wi-Fi: sigo tentando.");
        await pause(2000);
      } else if (isScreen) return stop("Este link de TV não vale mais. Peça o novo ao Mestre.");
      else {
        await joined(invite);
        invite = "";
      }
    }
  }
}

const isDark = () => (root.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
root.dataset.theme = remembered.get("theme", "");
byId("theme").onclick = () => remembered.set("theme", (root.dataset.theme = isDark() ? "light" : "dark"));
byId("my-turn").lastChild.onclick = () => act.tap("próximo");
for (const one of document.querySelectorAll("nav button")) {
  one.onclick = () => (sheet.choose(null), go(one.dataset.tab));
}
wide.onchange = () => go(body.dataset.tab);
addEventListener("hashchange", () => location.reload());
fill(
  byId("empty"),
  element("h2", {}, "A noite ainda não começou"),
  element("p", {}, isScreen ? "As rolagens da mesa aparecem aqui." : "Escreva o que você diria em voz alta, ou toque na sua ficha."),
  !isScreen && element("div.buttons", {}, FIRST_PHRASES.map((phrase) => button("chip", phrase, () => tap(phrase)))),
);
start();
