// The game master's own tools: the fight, the people, the invites and the bestiary.

import { button, byId, element, fill, pick, section } from "./dom.js";
import { api, Refused } from "./net.js";

const [running, people, invites, creatures] = ["div.buttons", "div.rows", "div.invites", "div.rows"].map((tag) => element(tag));
const search = element("input", { type: "search", placeholder: "Procurar criatura", "aria-label": "Procurar criatura" });
const fault = element("p.fault", { role: "alert" });
let bestiary = [];

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

async function ask(route, body) {
  fault.textContent = "";
  try {
    return await api(route, body);
  } catch (error) {
    fault.textContent = error instanceof Refused ? error.message : "A mesa não respondeu. Tente de novo.";
  }
}

function showInvites(links) {
  if (!links) return;
  const link = (label, value) => element("label", {}, label, element("input", { readonly: "", value, onfocus: ({ target }) => target.select() }));
  const renew = async () => showInvites(await ask("renew", {}));
  fill(
    invites,
    element("img", { src: `/api/qr?${Date.now()}`, alt: "Código QR do convite", width: 190, height: 190 }),
    link("Para o grupo", links.player),
    link("Para uma TV", links.screen),
    element("details", {}, element("summary", {}, "Convite de Mestre"), link("Quem o abrir vê tudo", links.master)),
    button("", "Renovar os convites", () => pick("Renovar os convites?", [["Renovar", "Os de agora param de valer. Quem já entrou continua.", renew]])),
  );
}

function showCreatures(act) {
  const open = (one) =>
    pick(one.name, [
      ["Ver a ficha", one.summary, () => act.tap(one.showing)],
      ...Object.entries(one.bringing).map(([count, phrase]) => [`Trazer ${count}`, phrase, () => act.tap(phrase)]),
    ]);
  const found = bestiary.filter((one) => folded(`${one.name} ${one.summary}`).includes(folded(search.value.trim())));
  const rows = found.map((one) => button("row", [element("b", {}, one.name), element("small", {}, one.figures)], () => open(one)));
  fill(creatures, rows.length ? rows : element("p", {}, "Nenhuma criatura com esse nome."));
}

function person(one, { me, board }, act) {
  const own = board.cast.filter((other) => folded(other.owner) === folded(one.name)).map((other) => other.name);
  const give = (other) => [`Entregar ${other.name}`, other.owner && `está com ${other.owner}`, () => act.tap(`${one.name} joga com ${other.name}`)];
  const remove = () => pick(`Remover ${one.name}?`, [["Remover", "Só volta com um convite. Para impedir, renove os convites.", () => ask("remove", { seat: one.seat })]]);
  const options = [
    ...board.cast.filter((other) => other.side === "players" && !own.includes(other.name)).map(give),
    ...own.map((name) => [`Liberar ${name}`, "", () => act.tap(`${name} fica sem dono`)]),
    ...(one.name === me.name ? [] : [["Remover da mesa", "", remove]]),
  ];
  const status = [one.is_master && "Mestre", ...own].filter(Boolean).join(", ") || "sem personagem";
  const content = [element("b", {}, one.name, element(`em.${one.is_online ? "online" : ""}`, {}, one.is_online ? "na mesa" : "ausente")), element("small", {}, status)];
  return button("row", content, () => pick(one.name, options));
}

export function show(state, act) {
  const fight = state.board.order
    ? [["Próximo", "próximo"], ["Nova rodada", "nova rodada"], ["Fim do combate", "fim do combate"]]
    : [["Iniciativa", "iniciativa"], ["Onde paramos?", "onde paramos?"]];
  const phrases = [...fight, ["Desfazer", "desfaz"], ["Refazer", "refaz"], ["Anotações", "anotações"]];
  fill(running, phrases.map(([label, phrase], at) => button(at ? "" : "primary", label, () => act.tap(phrase))));
  fill(people, (state.people ?? []).map((one) => person(one, state, act)));
}

// Each time that it is opened, since templates and invites change with no line on the stream.
export async function open(act) {
  if (!running.isConnected) {
    fill(byId("master"), fault, section("Condução", running), section("Pessoas", people), section("Convites", invites), section("Bestiário", search, creatures));
    search.oninput = () => showCreatures(act);
  }
  showInvites(await ask("links"));
  bestiary = (await ask("bestiary")) ?? bestiary;
  showCreatures(act);
}
