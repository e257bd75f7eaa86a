"""The command line. argparse reads it, and all that the user sees is worded here, in Portuguese."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from rules.records import Record

HELP = """\
Curinga, assistente de mesa para Savage Worlds e d100.

Uso:
  curinga [opções]                 conversa no terminal
  curinga [opções] "rolo Lutar"    responde a uma frase e termina
  curinga [opções] < frases.txt    responde a uma frase por linha
  curinga replay CAMINHO... [--atualizar]
                                   confere transcrições (arquivos ou pastas)

Opções:
  --mesa ARQUIVO   usa (ou cria) essa mesa salva, em vez da mesa padrão
  --campanha NOME  o mesmo, para uma campanha guardada pelo nome
  --temporaria     mesa vazia, que não é salva
  --exemplo        mesa com personagens prontos, que não é salva
  --semente N      dados reproduzíveis
  --json           cada resposta numa linha de JSON
  --atualizar      no replay, regrava as respostas que mudaram
  --versao         mostra a versão
  -h, --help       mostra esta ajuda

Códigos de saída: 0, feito ou pergunta; 1, frase recusada ou não entendida, ou
transcrição diferente; 2, chamada errada ou arquivo inutilizável.

Para aprender as frases: curinga --exemplo ajuda"""

_SWITCHES = (
    "--temporaria --temporária", "--exemplo", "--json", "--atualizar", "--versao --versão --version",
    "--help -h --ajuda",
)  # fmt: skip
_VALUES = {"--mesa": "o nome de um arquivo", "--campanha": "um nome", "--semente": "um número inteiro"}


class BadCall(Exception):
    def __init__(self, fault: str) -> None:
        super().__init__(f"{fault} Veja: curinga --help")


class Arguments(Record):
    notice: str = ""  # help or the version, to print in place of playing
    phrase: str | None = None
    table: Path | None = None
    campaign: str | None = None
    unsaved: bool = False
    example: bool = False
    seed: int | None = None
    json: bool = False
    replay: tuple[Path, ...] = ()
    update: bool = False


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadCall("Não entendi as opções.")


def _read(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--mesa")
    parser.add_argument("--campanha")
    parser.add_argument("--semente", type=int)
    for flags in _SWITCHES:
        parser.add_argument(*flags.split(), action="store_true")
    try:
        options, words = parser.parse_known_args(argv)
    except argparse.ArgumentError as error:
        flag = (error.argument_name or "").split("/")[0]
        raise BadCall(
            f"{flag} pede {_VALUES[flag]}." if flag in _VALUES else f"{flag} não leva valor."
        ) from None
    end = words.index("--") if "--" in words else len(words)
    for word in words[:end]:
        if (
            word.startswith("-")
            and word.lstrip("-")[:1].isalpha()
            and (word.startswith("--") or " " not in word)
        ):
            raise BadCall(f"Não conheço a opção {word}.")
    options.words = words[:end] + words[end + 1 :]
    return options


def parse(argv: Sequence[str]) -> Arguments:
    options = _read(argv)
    if options.help:
        return Arguments(notice=HELP)
    if options.versao:
        from importlib.metadata import version  # noqa: PLC0415 (the command's door)

        return Arguments(notice=f"Curinga {version('curinga')}")
    tables = (
        (options.mesa is not None) + (options.campanha is not None) + options.temporaria + options.exemplo
    )
    if options.words[:1] == ["replay"]:
        if len(options.words) == 1:
            raise BadCall("O replay pede pelo menos um arquivo ou uma pasta.")
        if tables or options.json or options.semente is not None:
            raise BadCall("O replay joga numa mesa nova, com semente 0, e só aceita a opção --atualizar.")
        return Arguments(replay=tuple(map(Path, options.words[1:])), update=options.atualizar)
    if options.atualizar:
        raise BadCall("--atualizar só vale com replay.")
    if tables > 1:
        raise BadCall("Escolha só uma destas opções: --mesa, --campanha, --temporaria ou --exemplo.")
    if options.mesa == "":
        raise BadCall(f"--mesa pede {_VALUES['--mesa']}.")
    return Arguments(
        phrase=" ".join(options.words) if options.words else None,
        table=Path(options.mesa) if options.mesa else None,
        campaign=options.campanha,
        unsaved=options.temporaria or options.exemplo,
        example=options.exemplo,
        seed=options.semente,
        json=options.json,
    )
