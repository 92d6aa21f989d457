import pytest

from ui.widgets.nicknames import nicknames


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("Cult Fanatic", "Cult Fanatic"),
        ("Cult Executioner", "Cult E."),
        ("Smoldering skeleton", "Smol. skeleton"),
        ("Apefolk legionnaire 1", "A. legionnaire 1"),
        ("Gruk the barbarian", "Gruk…"),
        ("Brother Anselm", "B. Anselm"),
        ("Young Red Dragon", "Y. R. Dragon"),
        ("Mara Voss of Millbrook", "Mara V."),
        ("Swarm of rats 12", "Swarm… 12"),
        ("Varn - Wolf Form 2", "Varn… 2"),
        ("Varn (wolf form) 2", "Varn… 2"),
    ],
)
def test_a_short_name_shows_that_it_is_short(name, wanted):
    assert nicknames([name]) == {name: wanted}


@pytest.mark.parametrize(
    "wanted",
    [
        {"Kobold guard 3": "K. guard 3", "Guard 3": "Guard 3"},
        {"Kobold guard 3": "Kobo. guard 3", "Keep guard 3": "Keep guard 3"},
        {"Krusk (Half-Orc Paladin)": "Krusk", "Bo": "Bo"},
        {"Varn (wolf form)": "Varn…", "Varn": "Varn"},
        {"Swarm of rats": "Swarm… rats", "Swarm of bats": "Swarm… bats"},
        {"Cult Executioner": "Cult Exe.", "Cult Elder": "Cult Elder"},
        {"Brother Anselm": "Brot. Anselm", "B. Anselm": "B. Anselm"},
    ],
)
def test_a_short_name_could_stand_for_nobody_else(wanted):
    assert nicknames(wanted) == wanted
