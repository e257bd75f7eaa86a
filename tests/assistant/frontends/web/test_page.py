"""The real page in Chromium, at a phone's size, with a browser context for each person."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
PATIENCE = 20_000
expect.set_options(timeout=PATIENCE)
# Whatever the server tells the page, shown or not.
_EAVESDROP = """
window.heard = "";
const real = window.fetch;
window.fetch = async (...request) => {
  const response = await real(...request);
  const copy = new WritableStream({ write: (text) => void (window.heard += text) });
  response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(copy).catch(() => {});
  return response;
};
"""


class Phone:
    def __init__(self, browser, link, name=""):
        self.context = browser.new_context(
            viewport={"width": 360, "height": 700}, has_touch=True, locale="pt-BR"
        )
        self.page, self.errors, self.requests = self.context.new_page(), [], []
        self.page.set_default_timeout(PATIENCE)
        self.page.add_init_script(_EAVESDROP)
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", lambda note: "Security Policy" in note.text and self.errors.append(note.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(link)
        self.lines, self.last = self.page.locator("#feed .line"), self.page.locator("#feed .line").last
        if name:
            self.page.get_by_label("Seu nome").fill(name)
            self.tap("Sentar à mesa")
            expect(self.page.locator("#who")).to_have_text(name)

    def tap(self, label, within="body"):
        self.page.locator(within).get_by_role("button", name=label).first.tap()

    def say(self, text, answer):
        self.page.get_by_label("O que você faz?").fill(text)
        self.page.keyboard.press("Enter")
        self.sees(answer)

    def sees(self, text):
        expect(self.last).to_contain_text(text)

    @property
    def fits(self):
        is_narrow = "(parts) => parts.every((one) => one.scrollWidth <= one.clientWidth)"
        return self.page.locator("html, #scroller, .pane").evaluate_all(is_narrow)


@pytest.fixture
def phone(browser, served):
    opened = []

    def open_one(name="", invite=None, path=""):
        opened.append(Phone(browser, f"{served.url}/{path}#{invite or served.invite}", name))
        return opened[-1]

    yield open_one
    for one in opened:
        assert one.errors == []
        assert [url for url in one.requests if not url.startswith(served.url)] == []
        one.context.close()


@pytest.fixture
def group(phone, served):
    return phone("Rita", served.master_invite), phone("Pedro"), phone("Júlia")


def test_a_fight_from_joining_to_the_last_wound(served, group):
    rita, pedro, julia = group
    pedro.tap("Jogar com Ana")
    julia.tap("Jogar com Bruno")
    rita.sees("Júlia joga com Bruno")
    served.host("@cartas AE 3C 9O")
    rita.tap("Mestre", "nav")
    rita.tap("Iniciativa")
    expect(pedro.page.locator("#my-turn")).to_contain_text("É a sua vez")
    expect(julia.page.locator("#order [aria-current]")).to_contain_text("Ana")
    expect(julia.page.locator("#my-turn")).to_be_hidden()

    served.host("@dados d8=8,2,5,4 d6=3,4")
    pedro.tap("Ficha", "nav")
    pedro.tap("Espada Longa")
    pedro.tap("Goblin 1", "dialog")
    julia.sees("ataco Goblin 1 com Espada Longa")
    expect(julia.last.locator("> p .die.ace")).to_have_text("8")
    expect(julia.last.locator("> p .dropped")).to_have_text("3")
    julia.last.get_by_text("Por quê?").tap()
    expect(julia.last.get_by_text("deu Ás")).to_be_visible()
    pedro.tap("Passar a vez")
    expect(rita.page.locator("#my-turn")).to_contain_text("Goblin")

    served.host("@dados d6=5,5,4")
    rita.say("Goblin 2 ataca o Bruno", "1 Ferimento")
    expect(pedro.page.locator("#choices button")).to_have_count(0)
    served.host("@dados d6=5,2")
    julia.tap("Absorver", "#choices")
    expect(julia.page.locator("#standing")).to_contain_text("Benes 3")
    rita.say("próximo", "Vez de Bruno")

    served.host("@dados d8=7 d6=2,5,4")
    julia.tap("Ficha", "nav")
    julia.tap("Glock")
    julia.tap("Goblin 2", "dialog")
    pedro.sees("Goblin 2: Incapacitado")
    julia.tap("Ficha", "nav")
    expect(julia.page.locator("#sheet")).to_contain_text("munição 16/17")
    rita.say("fim do combate", "Fim do combate")
    expect(pedro.page.locator("#order")).to_be_hidden()
    assert all(one.fits for one in group)


def test_a_d100_test_with_sorte(served, group):
    rita, pedro, _ = group
    pedro.tap("Jogar com Doom")
    served.host("@dados d100=64")
    pedro.tap("Ficha", "nav")
    pedro.tap("JET")
    rita.sees("64, Falha")
    pedro.page.get_by_role("button", name="10 de Sorte: Comum").dblclick()
    rita.sees("54, sucesso Comum")
    expect(pedro.page.locator("#standing")).to_contain_text("Sorte 50")
    pedro.say("qual a chance de passar em QI?", "56%")
    expect(pedro.last.get_by_role("meter").first).to_be_visible()
    assert pedro.fits


def test_a_secret_reaches_no_other_browser(served, group, phone):
    rita, pedro, julia = group
    screen = phone(invite=served.screen, path="tv")
    pedro.tap("Jogar com Ana")
    pedro.say("rolo Curar em segredo", "Em segredo")
    rita.sees("Ana rola Curar")
    rita.page.get_by_role("switch").tap()
    rita.say("rola 1d7777", "Em segredo")
    rita.say("crie Basilisco: carta selvagem do mestre; Força d12", "Só você vê")
    rita.say("anota: o prefeito mentiu", "Anotação")
    rita.say("contador Alarme até 4", "Alarme")
    for one in (julia, screen):
        expect(one.page.locator("#board")).to_contain_text("Alarme")
        heard = one.page.evaluate("heard")
        assert "Alarme" in heard
        assert not [word for word in ("rola Curar", "7777", "Basilisco", "prefeito") if word in heard]


def test_a_dropped_connection_loses_no_line_and_repeats_none(served, group):
    rita, pedro, _ = group
    rita.say("rola 1d4", "1d4")
    pedro.sees("1d4")
    pedro.context.set_offline(True)
    expect(pedro.page.locator("#offline")).to_be_visible()
    rita.say("rola 1d6", "1d6")
    served.host("rola 1d8")
    rita.sees("1d8")
    pedro.context.set_offline(False)
    pedro.sees("1d8")
    expect(pedro.page.locator("#offline")).to_be_hidden()

    pedro.page.route(
        "**/api/say", lambda route: (route.fetch(), route.abort()), times=1
    )  # the answer is lost
    pedro.say("rola 1d10", "1d10")
    expect(pedro.page.locator(".slip")).to_have_count(0)
    pedro.page.reload()
    for one in (rita, pedro):
        expect(one.lines.locator("q")).to_have_text([f"rola 1d{sides}" for sides in (4, 6, 8, 10)])


def test_markup_typed_as_a_name_stays_text(served, phone):
    name = "<img src=x onerror=alert(1)>"
    rita, prankster = phone("Rita", served.master_invite), phone(name)
    prankster.say("anota: <b>negrito</b>", "<b>negrito</b>")
    expect(rita.last.locator("header b")).to_have_text(name)
    rita.tap("Mestre", "nav")
    expect(rita.page.locator("#master")).to_contain_text(name)
    assert rita.page.locator("img[src=x], .line p b").count() == 0


def test_typing_with_completions_and_history(phone):
    pedro = phone("Pedro")
    pedro.say("sou a Ana", "Ana")
    box = pedro.page.get_by_label("O que você faz?")
    box.fill("rolo Furt")
    expect(pedro.page.locator("#hints")).to_contain_text("Furtividade")
    box.press("Tab")
    box.press("Enter")
    pedro.sees("Ana rola Furtividade")
    box.press("ArrowUp")
    expect(box).to_have_value("rolo Furtividade")
    pedro.say("ataco o goblin", "Qual deles?")
    pedro.tap("Goblin 2", "#choices")
    pedro.sees("Ana ataca Goblin 2")


def test_the_game_masters_tools(served, group):
    rita, pedro, julia = group
    rita.tap("Mestre", "nav")
    rita.page.get_by_label("Procurar criatura").fill("zumbi")
    rita.tap("Zumbi", "#master")
    rita.tap("Trazer 3")
    rita.sees("Zumbi 1, 2 e 3")
    rita.tap("Mesa", "nav")
    rita.tap("Zumbi 2", "#board")
    expect(rita.page.locator("#sheet")).to_contain_text("Morto-Vivo")
    rita.tap("Mestre", "nav")
    rita.tap("Júlia", "#master")
    rita.tap("Entregar Bruno")
    expect(julia.page.locator("#who")).to_have_text("Bruno")
    rita.tap("Mestre", "nav")
    for label, within in (("Pedro", "#master"), ("Remover da mesa", "dialog"), ("Remover", "dialog")):
        rita.tap(label, within)
    expect(pedro.page.get_by_label("Seu nome")).to_be_visible()
