"""Makes up lines from the grammar's own rules and words, so that a new rule is fuzzed as it is added."""

from grammar.engine.automaton import END, Automaton
from grammar.lexing.spans import FREE_SPANS

NUMBERS = tuple(map(str, (0, 1, 1, 2, 2, 3, 4, 6, 6, 8, 8, 10, 12, 13, 20, 100, 501, 999_999, 10**9)))
FREE_TEXT = ("Lia", "Goblin", "Ana", "corda", "Lutar", "Sorte", "Vigor", "Adaga", "pular o muro", "x.txt")
ANSWERS = ("sim", "sim", "1", "1", "2", "d8", "50", "0", "não", "999999999", "Ana", "Goblin 1")
SHORT = 5  # words; a longer clause ends when it can


class Babbler:
    def __init__(self, session, random):
        self._session, self._random = session, random
        self._language = session.library.parser.language
        self._automaton = Automaton(self._language.phrases)

    def line(self):
        random = self._random
        if self._session.question and random.random() < 0.8:
            return random.choice(ANSWERS)
        words = self._clause()
        match random.randrange(12):
            case 0:
                words += [random.choice(("e", ";", "e depois")), *self._clause()]
            case 1:
                words.insert(random.randint(0, len(words)), random.choice(self._clause()))
            case 2:
                random.shuffle(words)
            case 3:
                words = words[: random.randint(1, len(words))]
            case 4:
                words = [random.choice(("posso", "qual a chance de", "e se", "não,")), *words, "?"]
        return " ".join(words).replace("\0 ", "").replace("\0", "")

    def _clause(self):
        random = self._random
        names = self._session.library.names(self._session.table)
        automaton = self._automaton
        stack, words = automaton.start(random.choice(sorted(self._language.phrases.clauses))), []
        while len(words) < 4 * SHORT:
            accepted = sorted(automaton.accepted([stack]) - {END})
            if not accepted or (automaton.step(stack, END) and random.randrange(SHORT) < len(words) - 1):
                break
            terminal = random.choice(accepted)
            words.append(self._word(terminal, names))
            if not (stack := automaton.step(stack, terminal)):
                break
        return words or ["?"]

    def _word(self, terminal, names):
        if terminal == "NUMBER":
            return self._random.choice(NUMBERS)
        listings = (lexicon.by_terminal.get(terminal) for lexicon in (names, self._language.lexicon))
        spellings = [spelling for listing in listings if listing for spelling in listing.spellings]
        if terminal in FREE_SPANS or not spellings:
            return self._random.choice(FREE_TEXT)
        spelling = self._random.choice(spellings)
        return f"{spelling}\0" if terminal in ("_D", "_WILD") else spelling  # glued to its number
