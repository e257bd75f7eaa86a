"""The command line. argparse reads it, and all that the user sees is worded here, in Portuguese."""

import argparse
from collections.abc import Sequence
from ipaddress import ip_address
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
  curinga servir [opções]          serve a mesa aos celulares da mesma rede
  curinga discord [opções]         liga o bot, com o token em DISCORD_TOKEN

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

Opções de servir:
  --porta N        o padrão é 8420; com 0, uma porta livre
  --endereco IP    atende só nesse endereço, em vez de em todos
  --dominio NOME   aceita também esse nome, que é o de um proxy com HTTPS

Opções de discord:
  --escuta         deixa ler as mensagens comuns dos canais que pedirem
  --pasta PASTA    onde ficam as mesas, uma por canal
  --fatias N       em quantas fatias (shards) o bot se divide
  --fatia 0,1      quais delas rodam nesta máquina

Códigos de saída: 0, feito ou pergunta; 1, frase recusada ou não entendida, ou
transcrição diferente; 2, chamada errada ou arquivo inutilizável.

Para aprender as frases: curinga --exemplo ajuda"""

_SWITCHES = (
    "--temporaria --temporária", "--exemplo", "--json", "--atualizar", "--versao --versão --version",
    "--help -h --ajuda", "--escuta",
)  # fmt: skip
_VALUES = {
    "--mesa": "o nome de um arquivo",
    "--campanha": "um nome",
    "--semente": "um número inteiro",
    "--porta": "um número de 0 a 65535",
    "--endereco": "um endereço IP desta máquina, como 192.168.0.10",
    "--dominio": "um nome, como mesa.example.org",
    "--pasta": "o nome de uma pasta",
    "--fatias": "um número de 1 para cima",
    "--fatia": "números de 0 até o de --fatias menos um, separados por vírgula",
}
_ONLY_WITH = {"servir": ("porta", "endereco", "dominio"), "discord": ("escuta", "pasta", "fatias", "fatia")}
DEFAULT_PORT, LAST_PORT = 8420, 65535


class BadCall(Exception):
    def __init__(self, fault: str) -> None:
        super().__init__(f"{fault} Veja: curinga --help")


class Serving(Record):
    port: int = DEFAULT_PORT
    address: str = ""  # empty for every one that the machine has
    domain: str = ""


class Bot(Record):
    listens: bool = False
    folder: Path | None = None
    shard_count: int | None = None
    shards: tuple[int, ...] = ()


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
    serving: Serving | None = None
    bot: Bot | None = None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadCall("Não entendi as opções.")


def _read(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--mesa")
    parser.add_argument("--campanha")
    parser.add_argument("--semente", type=int)
    parser.add_argument("--porta", type=int, choices=range(LAST_PORT + 1), metavar="N")
    parser.add_argument("--endereco", "--endereço", type=ip_address)
    parser.add_argument("--dominio", "--domínio")
    parser.add_argument("--pasta")
    parser.add_argument("--fatias", type=int)
    parser.add_argument("--fatia", type=lambda text: tuple(map(int, text.split(","))))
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
    for door, flags in _ONLY_WITH.items():
        given = [
            flag for flag in flags if (value := getattr(options, flag)) is not None and value is not False
        ]
        if given and options.words != [door]:
            raise BadCall(f"--{given[0]} só vale com “curinga {door}”.")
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
    if options.words == ["discord"]:
        if tables or options.json:
            raise BadCall("No Discord, cada canal é uma mesa. Para escolher onde elas ficam, use --pasta.")
        return Arguments(bot=_bot(options), seed=options.semente)
    serves = options.words == ["servir"]
    return Arguments(
        serving=_serving(options) if serves else None,
        phrase=" ".join(options.words) if options.words and not serves else None,
        table=Path(options.mesa) if options.mesa else None,
        campaign=options.campanha,
        unsaved=options.temporaria or options.exemplo,
        example=options.exemplo,
        seed=options.semente,
        json=options.json,
    )


def _serving(options: argparse.Namespace) -> Serving:
    domain = (options.dominio or "").lower().removeprefix("https://").rstrip("/")
    if options.dominio is not None and not domain.replace(".", "").replace("-", "").isalnum():
        raise BadCall(f"--dominio pede {_VALUES['--dominio']}.")
    return Serving(
        DEFAULT_PORT if options.porta is None else options.porta, str(options.endereco or ""), domain
    )


def _bot(options: argparse.Namespace) -> Bot:
    count, shards = options.fatias, options.fatia or ()
    if count is not None and count < 1:
        raise BadCall(f"--fatias pede {_VALUES['--fatias']}.")
    if not all(0 <= one < (count or 0) for one in shards):
        raise BadCall(f"--fatia pede {_VALUES['--fatia']}.")
    return Bot(options.escuta, Path(options.pasta) if options.pasta else None, count, shards)
