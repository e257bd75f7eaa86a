// A sheet to play from. The table sends each phrase, so nothing here knows a rule.

import { bar, button, byId, element, empty, fill, pick, section } from "./dom.js";
import { api } from "./net.js";

const TARGET = "{alvo}";
const MOST_PIPS = 8;

const pane = byId("sheet");
let chosen = null; // somebody whose sheet was asked for
let drawn = "";

function gauge({ label, value, most, is_harm }) {
  if (most > MOST_PIPS || value > MOST_PIPS) return element("div.gauge", {}, bar(label, value, most));
  const pips = Array.from({ length: Math.max(most ?? 0, value) }, (_, at) => element(`i.${at < value ? "on" : ""}`));
  return element(
    `div.gauge.${is_harm ? "harm" : ""}`, {},
    element("div.bar", {}, element("span", {}, label), element("b", {}, most ? `${value}/${most}` : value)),
    element("div.pips", { "aria-hidden": "true" }, pips),
  );
}

function use(item, sheet, { board }, act) {
  if (!item.phrase.includes(TARGET)) return act.tap(item.phrase);
  const self = board.cast.find((one) => one.id === sheet.id);
  const isAgainst = (one) => (one.side === "foes") !== (self?.side === "foes");
  const able = board.cast.filter((one) => one.system === self?.system && (item.aimless || (one.stands && one !== self)));
  const targets = able
    .sort((one, other) => other.stands - one.stands || isAgainst(other) - isAgainst(one))
    .map((one) => [one.name, one.status.join(" · "), () => act.tap(item.phrase.replace(TARGET, () => one.name))]);
  const unlisted = ["Outro alvo…", "escrever a frase", () => act.write(item.phrase.replace(TARGET, "…"))];
  const aimless = item.aimless ? [["Sem escolher alvo", "", () => act.tap(item.aimless)]] : [];
  pick(`${item.label}: em quem?`, [...targets, ...aimless, unlisted]);
}

function group({ title, kind, items }, onTap) {
  const shown = items.map((item) => {
    const content = [element("span", {}, item.label), item.value && element(kind === "uses" ? "small" : "b", {}, item.value)];
    return item.phrase ? button("item", content, () => onTap(item)) : element("div.item", {}, content);
  });
  return section(title, element(`div.${kind}`, {}, shown));
}

function draw(sheet, state, act) {
  const others = state.me.sheets.length > 1 || (state.me.sheets.length && state.me.sheets[0].id !== sheet.id);
  const signature = JSON.stringify([sheet, others && state.me.sheets.map((one) => one.name)]);
  if (signature === drawn) return;
  drawn = signature;
  fill(
    pane,
    others ? element("div.chips", {}, state.me.sheets.map((one) => button("chip", one.name, () => act.open(one.id), { "aria-pressed": String(one.id === sheet.id) }))) : null,
    element("div.heading", {}, element("h2", {}, sheet.name), element("p", {}, sheet.kind)),
    sheet.states.length ? element("div.states", {}, sheet.states.map((one) => element("span", {}, one))) : null,
    element("div.gauges", {}, sheet.gauges.map(gauge)),
    element("dl.figures", {}, sheet.figures.map((one) => element("div", {}, element("dt", {}, one.label), element("dd", {}, one.value)))),
    sheet.groups.map((one) => group(one, (item) => use(item, sheet, state, act))),
  );
}

function drawNobody({ me }, act) {
  const ways = me.is_master
    ? [button("primary", "Ver quem está na mesa", () => act.go("board"))]
    : [
        ...me.offers.map((one) => button("primary", one.label, () => act.tap(one.phrase))),
        button("", "Colar uma ficha", () => act.write("")),
        button("", "Anexar um arquivo", act.attach),
      ];
  const text = me.is_master ? "Aqui fica a de quem estiver na vez, ou a que você abrir." : "Escolha um personagem livre, crie um conversando ou cole a ficha de outro lugar.";
  drawn = "";
  fill(pane, empty(me.is_master ? "Nenhuma ficha aberta" : "Quem você vai ser?", text, element("div.buttons", {}, ways)));
}

export function choose(id) {
  chosen = id;
  pane.scrollTop = 0;
}

let asked = 0;
export async function show(state, act) {
  const { me, board } = state;
  const up = me.is_master ? board.order?.places.find((one) => one.state === "up")?.members : null;
  const standing = up?.find((one) => board.cast.find((other) => other.id === one)?.stands);
  const id = board.cast.some((one) => one.id === chosen && one.is_readable) ? chosen : (standing ?? me.me);
  const turn = ++asked;
  if (id == null) return drawNobody(state, act);
  const sheet = me.sheets.find((one) => one.id === id) ?? (await api(`sheet?id=${id}`).catch(() => null));
  if (sheet && turn === asked) draw(sheet, state, act);
}
