"""The ready-made characters of `curinga --exemplo`."""

EXAMPLE_SHEETS = (
    "crie Ana: carta selvagem; Agilidade d8, Astúcia d6, Espírito d6, Força d8, Vigor d6; "
    "Lutar d8, Atirar d6, Atletismo d6, Curar d4, Furtividade d6, Perceber d6; Vantagens: Prontidão; "
    "Complicações: Leal; Equipamento: Espada Longa, Jaqueta de Couro Grosso",
    "crie Bruno: carta selvagem; Agilidade d6, Astúcia d8, Espírito d8, Força d4, Vigor d6; "
    "Atirar d8, Consertar d6, Lutar d4, Persuadir d8, Provocar d6; Vantagens: Sorte, Impulso; "
    "Complicações: Curioso; Equipamento: Rapieira, Glock",
    "crie 2 Goblin: extra; Agilidade d8, Força d6, Vigor d6; Lutar d6, Furtividade d8; Tamanho -1; "
    "Equipamento: Espada Curta",
    "crie Doom: d100; CON 55, ESF 50, AGI 60, QI 56, QE 45, JET 54, COX 65, VON 70, PRE 40; Sorte 60; "
    "Inspiração 1; Vida 18, Sanidade 32, PE 10, PM 12, PC 9; Perícias: Arremessar 20, Ciências (Física) 55; "
    "Perícias Únicas: Mira, Talentos",
)
