"""The everyday words by which a room, a part of a room and a creature are known."""

import re


def _any_of(words: str) -> str:
    return "|".join(word.replace("_", " ") for word in words.split())


_PLACES = """
    alcove alley antechamber apartment archive arena armory armoury attic backyard bailey balcony barn barrack basement
    bath bedchamber bedroom bridge camp catacomb cave cavern cell cellar chamber chapel chasm clearing cloister closet
    corridor courtyard crossroad crypt deck den dock dormitory entrance entry forge foyer gallery garden gate gatehouse
    glade graveyard grotto grove guardhouse guardroom hall hallway hut inn kennel kitchen laboratory lair landing larder
    library lobby market mill nave nursery office ossuary pantry parlor parlour passage pool porch prison quarter road
    roof room sanctum sanctuary shaft shop shrine stable stair staircase stairway storage storeroom study tavern temple
    tomb tower treasury tunnel vault vestibule vestry well workshop yard
    battlefield beach bunker cabin castle cemetery church cottage farm forest fountain harbor harbour lake mausoleum
    mine observatory palace pit rampart river ruin sewer swamp village warehouse warren
"""
_ROOM_PARTS = """
    aftermath action challenge check clue combat creature description detail development door enemies encounter exit
    experience feature gm_info gm_note dm_note hazard loot monster note note_to_gm npc occupant other_loot reaction
    read_aloud read-aloud boxed_text reward roleplaying secret skill_check stat stat_block statistic tactic terrain
    trap treasure xp trait bonus_action lair_action legendary_action mythic_action regional_effect
"""
_FRONT_MATTER = """
    about adventure_background adventure_hook adventure_summary background contents credit general_feature
    hook(?!_[a-z])    introduction overview plot_hook preparation running_th(?:e|is) summary synopsis table_of_contents
"""
# Whole titles, unlike those above, which may go on.
_FOR_THE_GM = """
    acknowledge?ment advancement adjusting_.+ scaling_.+ .+_scaling attribution cast_of_character changelog character
    character_advancement dramatis_personae faction foreword glossary handout history hook how_to_.+ index legal
    legal_.+ licen[cs]e .+_licen[cs]e.* lore magic_item new_.*(?:item|monster|rule|creature|spell) npc
    characters_and_.+ (?:[gd]m|designer|author)(?:['’]s)?_(?:note|guide|info|tip).* preface
    (?:notes?_)?(?:for|to)_the_(?:[gd]m|(?:game|dungeon)_?master)
    purpose reference schedule secrets_and_clue setting special_thank story_so_far structure timeline tip
    using_this_.+ what(?:['’]s|_is)_.+ what_(?:has_|really_)?happened .+_background .+_overview .+_summary .+_synopsis
"""
FOR_THE_GM = re.compile(rf"(?:the )?(?:{_any_of(_FOR_THE_GM)})s?", re.IGNORECASE)
PLACE = re.compile(rf"\b(?:{_any_of(_PLACES)})s?\b", re.IGNORECASE)
ROOM_PART = re.compile(rf"(?:{_any_of(_ROOM_PARTS)})s?(?:$|:| \()", re.IGNORECASE)
FRONT_MATTER = re.compile(rf"(?:the )?(?:{_any_of(_FRONT_MATTER)})s?\b", re.IGNORECASE)
BACK_MATTER = re.compile(r"(?:appendix|appendices|conclusion|concluding|epilogue|bestiary)\b", re.IGNORECASE)

_CREATURES = """
    aboleth acolyte adept alligator angel ankheg ant ape apprentice archer archmage archon assassin azer baboon badger
    bandit banshee barbarian bard barghest basilisk bat bear beast bee beetle beggar behir berserker boar bodyguard
    brawler brigand brute bugbear bulette bullywug captain cat centaur centipede centurion champion chief chieftain
    chimera choker chuul cleric cloaker cockatrice commoner construct crab crawler crocodile crow cube cultist
    cutthroat cyclops darkmantle demon derro deva devil dinosaur djinni dog doppelganger dragon drake dretch drider
    drow druid dryad duergar dwarf eagle eel efreeti elemental elf enforcer ettercap ettin fanatic farmer fiend
    fighter frog gargoyle ghast ghost ghoul giant gladiator gnoll gnome goat goblin golem gorgon grick griffon
    grimlock guard guardian guardsman hag halfling handmaid harpy hawk hippogriff hobgoblin homunculus horror horse
    hound hunter husk hydra hyena imp infantry jackal jelly knight kobold lamia leech legionnaire lemure leopard lich
    lion lizard lizardfolk lizardman mage manservant manticore mastiff medusa mephit mercenary merchant merfolk merrow
    mimic miner minion minotaur monk mummy myconid naga necromancer noble nymph octopus ogre ooze orc otyugh outlaw
    owl owlbear paladin panther pegasus pirate pixie priest priestess prisoner pudding quasit raider ranger rat raven
    revenant rogue roper ruffian sahuagin sailor salamander satyr scorpion scout sentinel sentry sergeant serpent
    servant shadow shaman shark shrieker skeleton slaver smuggler snake soldier sorcerer spawn specter spectre sphinx
    spider spirit sprite spy stirge succubus swarm tarantula thief thug tiger toad treant troglodyte troll vampire
    veteran villager viper vulture warg warlock warrior wasp watchman weasel werebear wereboar wererat weretiger
    werewolf wight wisp witch wizard wolf worg worm wraith wyrmling wyvern xorn yeti zealot zombie
"""
CREATURES = frozenset(_CREATURES.split())
