"""Everyday vehicles, for a chase that nobody prepared. Their figures are the house's."""

from typing import NamedTuple


class Model(NamedTuple):
    size: int
    handling: int
    toughness: int
    armor: int
    speed: int  # km/h
    skill: str = "Dirigir"


MODELS = {
    "Moto": Model(1, 1, 8, 1, 170),
    "Carro": Model(4, 0, 11, 2, 160),
    "Sedã": Model(4, 0, 11, 2, 180),
    "Esportivo": Model(4, 2, 10, 2, 250),
    "Viatura": Model(4, 1, 12, 2, 190),
    "Jipe": Model(4, 0, 12, 2, 120),
    "SUV": Model(5, 0, 13, 2, 170),
    "Picape": Model(5, -1, 13, 2, 150),
    "Van": Model(5, -1, 12, 2, 140),
    "Caminhão": Model(7, -2, 15, 2, 110),
    "Ônibus": Model(8, -2, 15, 2, 100),
    "Carroça": Model(3, -2, 9, 1, 20),
    "Lancha": Model(4, 1, 10, 1, 80, "Navegar"),
    "Helicóptero": Model(6, 0, 11, 2, 220, "Pilotar"),
}
