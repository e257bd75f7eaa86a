// What lies on the table: the order with its cards, the scores, and everybody in the scene.

import { bar, button, byId, card, element, empty, fill, section } from "./dom.js";

const SIDES = { players: "Personagens", allies: "Aliados", foes: "Inimigos" };

export function showOrder({ order }) {
  const strip = byId("order");
  strip.hidden = !order;
  if (!order) return;
  const places = order.places.map((place, at) =>
    element(
      `li.${place.state}`, { "aria-current": place.state === "up" && "step" },
      place.card ? card(place.card) : element("span.card.rank", {}, `${at + 1}º`),
      element("span", {}, element("b", {}, place.name), element("small", {}, [place.state === "holding" && "aguardando", place.harm].filter(Boolean).join(" · "))),
    ),
  );
  fill(strip, element("p", {}, "Rodada", element("b", {}, order.round)), element("ol", {}, places));
  const up = strip.querySelector(".up");
  if (up) strip.scrollLeft = up.offsetLeft - strip.offsetLeft - 76;
}

const bars = (some) => element("div.bars", {}, some.map((one) => bar(one.name, one.value, one.goal)));

const track = (stops) =>
  element("ol.track", {}, stops.map((stop) => element("li", {}, card(stop.card), stop.names.map((name) => element("b", {}, name)))));

function figure(one, act) {
  const notes = [one.owner && `com ${one.owner}`, one.is_unseen && "ainda oculto"].filter(Boolean).join(" · ");
  const content = [element("b", {}, one.name, notes && element("em", {}, notes)), element("small", {}, one.status.join(" · "))];
  const kind = `row.${one.stands ? "" : "down"}`;
  return one.is_readable && act ? button(kind, content, () => act.open(one.id)) : element(`div.${kind}`, {}, content);
}

export function show({ board }, act) {
  const { score, counters, cast } = board;
  const sides = Object.entries(SIDES).map(([side, title]) => [title, cast.filter((one) => one.side === side)]);
  fill(
    byId("board"),
    score && section(score.title, score.track.length ? track(score.track) : bars(score.bars)),
    counters.length ? section("Contadores", bars(counters)) : null,
    sides.map(([title, some]) => (some.length ? section(title, element("div.rows", {}, some.map((one) => figure(one, act)))) : null)),
    !cast.length && empty("A mesa está posta", "Os personagens, os contadores e as cenas aparecem aqui."),
  );
}
