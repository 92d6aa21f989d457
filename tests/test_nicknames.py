from ui.widgets.nicknames import nicknames, shortened


def test_a_description_is_called_by_what_it_is_and_a_name_by_its_start():
    wanted = {
        "Smoldering skeleton": "Skeleton",
        "Sticky-tongued toad": "Toad",
        "Apefolk legionnaire 1": "Legionnaire 1",
        "Gruk the barbarian": "Gruk",
        "Brother Anselm": "Anselm",
        "Mara Voss of Millbrook": "Mara",
    }
    assert nicknames(wanted) == wanted


def test_two_of_a_kind_stay_distinct():
    assert list(nicknames(["Smoldering skeleton", "Frozen skeleton"]).values()) == ["Smol. skeleton", "Froz. skeleton"]


def test_only_whole_names_are_shortened_in_a_text():
    names = {"Cult guard 1": "Guard 1", "Cult guard 12": "Guard 12", "Ann Lee": r"A\1"}
    assert shortened("Cult guard 12 hits Ann Lee and Joann Leeds", names) == r"Guard 12 hits A\1 and Joann Leeds"
