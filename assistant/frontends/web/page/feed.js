// The conversation: each line as a card, with its dice drawn.

import { bar, button, byId, element } from "./dom.js";
import { api } from "./net.js";

const MOST_KEPT = 400; // cards; earlier ones are fetched again if asked for
const NEAR_THE_END = 80; // pixels
const SHAPES = [4, 6, 8, 10, 12, 20];
const BADGES = { secret: "Em segredo", speaker: "Só você vê" };

const [scroller, feed, earlier, unread] = ["scroller", "feed", "earlier", "unread"].map(byId);
let suggest = () => {};
let before = null; // the line before which there may be more
let isAtTheEnd = true;

function dice({ text, sides }) {
  const faces = text.split("+");
  const size = Math.abs(sides);
  const said = `${faces.join(", Ás, mais ")}${sides < 0 ? ", não vale" : ""}`;
  const drawn = faces.map((face, at) =>
    element(`span.die.d${SHAPES.includes(size) ? size : 100}.${at < faces.length - 1 ? "ace" : ""}`, {}, face),
  );
  return element(`span.dice.${sides < 0 ? "dropped" : ""}`, { role: "img", "aria-label": said }, drawn);
}

function piece(span) {
  if (span.sides) return dice(span);
  if (span.style === "phrase") return button("phrase", span.text, () => suggest(span.text));
  const text = span.text.replace(/ {2,}/g, "\u2002 ").replace(/([=+→]|\bd\d+) /g, "$1\u00a0");
  return element(`span.${span.style ?? ""}.${span.backstage ? "backstage" : ""}`, {}, text);
}

function paragraphs(rich) {
  return rich.map(([first, ...rest]) => {
    if ("share" in first) return bar(first.text, first.share, 1, first.figure);
    const pieces = [{ ...first, text: first.text.trimStart() }, ...rest].map(piece);
    return element(`p.${first.text.startsWith(" ") ? "detail" : ""}`, {}, pieces);
  });
}

// The verdict is what follows the arrow of the first line that has one.
function outcome(rich) {
  const headline = rich.find((line) => !line[0].text.startsWith(" ") && line.some((span) => span.text.includes("→")));
  return headline?.find((span) => ["good", "bad"].includes(span.style))?.style ?? "";
}

function cardOf(line) {
  const reasons = line.reasons?.length && element("details", {}, element("summary", {}, "Por quê?"), paragraphs(line.reasons));
  return element(
    `article.line.${line.status}.${line.audience}.${outcome(line.rich) && `ends-${outcome(line.rich)}`}`,
    { "data-number": line.number },
    element("header", {}, element("b", {}, line.speaker), element("q", {}, line.said), BADGES[line.audience] && element("em", {}, BADGES[line.audience])),
    paragraphs(line.rich),
    reasons || null,
  );
}

export function toTheEnd() {
  scroller.scrollTop = scroller.scrollHeight;
  isAtTheEnd = unread.hidden = true;
}

function offerEarlier(number) {
  before = number;
  earlier.hidden = !number;
  byId("empty").hidden = Boolean(feed.firstChild || number);
}

export function add(line, isMine) {
  feed.append(cardOf(line));
  byId("empty").hidden = true;
  if (!isMine && !isAtTheEnd) {
    unread.hidden = false;
    return;
  }
  while (feed.childElementCount > MOST_KEPT) {
    offerEarlier(Number(feed.firstChild.dataset.number) + 1 || before);
    feed.firstChild.remove();
  }
  toTheEnd();
}

// Shows the latest lines, and gives the number of the last.
export async function open(onPhrase) {
  const page = await api("log?before=0");
  suggest = onPhrase;
  feed.replaceChildren(...page.lines.map(cardOf));
  offerEarlier(page.earlier);
  return page.last;
}

earlier.onclick = async () => {
  earlier.disabled = true;
  const page = await api(`log?before=${before}`).catch(() => null);
  earlier.disabled = false;
  if (!page) return;
  const fromTheEnd = scroller.scrollHeight - scroller.scrollTop;
  feed.prepend(...page.lines.map(cardOf));
  offerEarlier(page.earlier);
  scroller.scrollTop = scroller.scrollHeight - fromTheEnd;
};
unread.onclick = toTheEnd;
// Only scrolling back leaves the end: the dock and the keyboard change the height too.
let lastTop = 0;
scroller.onscroll = () => {
  const isNear = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
  if (scroller.clientHeight && (isNear || scroller.scrollTop < lastTop)) isAtTheEnd = isNear;
  lastTop = scroller.scrollTop;
  unread.hidden ||= isAtTheEnd;
};
new ResizeObserver(() => isAtTheEnd && toTheEnd()).observe(scroller);
