"""The small quest that the tests start from. It has no errors or warnings."""

QUEST = """\
quest "The Garden" start="garden"

flag "cabbages" 0

tileset "lawn" {
    ground "grass" "#5c9c52"
    tile 1 "grass"
}

scene "garden" {
    tiles "lawn"
    map "garden.txt"
    marker "gate" 1.5 1.5
    hero "gardener" at="gate"
    place "boar" 4.5 1.5

    state "hunt" {
        objective "Chase off the boar"
        on "died" from="boar" { set "cabbages" "cabbages + 1"; }
        when "count(boar) == 0" goto="rest"
    }
    state "rest" {
        enter { ending "Saved!" "The cabbages will sing of this."; }
    }
}
"""

ACTORS = """\
actor "gardener" {
    sprite "hero"
    side "home"
    health 30
    speed 5
    move "steer"
    hotbar "gore"
}

// The boar has a state and an ability of one name.
actor "boar" {
    sprite "charger"
    side "wild"
    health 50

    state "stalk" {
        move "chase" to="hero" speed=2
        when "distance(hero) < 2 + cabbages" goto="gore"
    }
    state "gore" ability="gore" { done goto="stalk"; }
}

ability "gore" {
    windup "0.7s"
    area "cone" radius=2.5
    damage 8
}
"""

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><circle cx="16" cy="16" r="9"/></svg>'

FILES = {
    "quest.kdl": QUEST,
    "cast/actors.kdl": ACTORS,
    "garden.txt": "1 1 1 1 1 1\n" * 3,
    "art/hero.svg": PICTURE,
    "art/charger.svg": PICTURE,
}
