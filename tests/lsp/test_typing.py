"""Completion, hover and the outline."""

import garden
import pytest
from editor import Editor, edited, text_in

ACTORS = "cast/actors.kdl"


@pytest.mark.parametrize(
    ("old", "typed", "wanted", "unwanted"),
    [
        pytest.param('ability "gore" {', 'act|\nability "gore" {', "actor", "health", id="top word"),
        pytest.param("speed 5", "|", "speed", "tileset", id="actor's word"),
        pytest.param("damage 8", "cool|", "cooldown", "health", id="ability's word"),
        pytest.param("radius=2.5", "|", "radius", "goto", id="field"),
        pytest.param('area "cone"', 'area "|"', "circle", "boar", id="choice"),
        pytest.param('goto="stalk"', 'goto="|"', "stalk", "hunt", id="own state"),
        pytest.param('hotbar "gore"', 'hotbar "|"', "gore", "boar", id="ability"),
        pytest.param('hotbar "gore"', 'hotbar "g|', "gore", "boar", id="open quote"),
        pytest.param('"charger"', '"char|"', "charger", "cabbages", id="sprite"),
        pytest.param("+ cabbages", "+ cab|", "cabbages", "lawn", id="flag in an expression"),
        pytest.param("distance(hero)", "dist|", "distance", "lawn", id="function"),
        pytest.param("distance(hero)", "count(|)", "boar", "lawn", id="argument"),
        pytest.param('distance(hero) < 2 + cabbages" goto="gore"', "count(bo|", "boar", "lawn", id="open expression"),
    ],
)
async def test_completion_offers_what_fits(editor: Editor, old: str, typed: str, wanted: str, unwanted: str) -> None:
    with_cursor = garden.ACTORS.replace(old, typed, 1)
    editor.change(ACTORS, with_cursor.replace("|", ""))
    labels = [label.rstrip("=(") for label in await editor.completions(ACTORS, with_cursor)]
    assert wanted in labels
    assert unwanted not in labels


async def test_a_completion_replaces_what_was_typed(editor: Editor) -> None:
    editor.replace(ACTORS, "+ cabbages", "+ cab")
    item = (await editor.completions(ACTORS, "+ cab|"))["cabbages"]
    assert edited(editor.text(ACTORS), [item.text_edit]) == garden.ACTORS


async def test_completion_knows_unsaved_names_in_other_files(editor: Editor) -> None:
    editor.replace("quest.kdl", 'flag "cabbages"', 'flag "carrots" 0\nflag "cabbages"')
    editor.replace(ACTORS, "+ cabbages", "+ ca")
    assert {"cabbages", "carrots"} <= set(await editor.completions(ACTORS, "+ ca|"))


async def test_a_comment_has_no_completion_or_help(editor: Editor) -> None:
    assert await editor.completions(ACTORS, "has a sta|te") == {}
    assert await editor.hover(ACTORS, "has a sta|te") is None


@pytest.mark.parametrize(
    ("place", "word"),
    [("wind|up", "windup"), ("rad|ius", "radius"), ("dist|ance", "distance"), ("cabb|ages", "cabbages")],
)
async def test_hover_explains_what_is_under_it(editor: Editor, place: str, word: str) -> None:
    hover = await editor.hover(ACTORS, place)
    assert hover is not None
    assert text_in(garden.ACTORS, hover.range) == word
    assert word in hover.contents.value
    assert hover.contents.value.strip("`\n") != word


async def test_the_outline_nests_states_in_actors(editor: Editor) -> None:
    symbols = await editor.outline(ACTORS)
    listed = [(one.detail, one.name, [child.name for child in one.children]) for one in symbols]
    assert listed == [("actor", "gardener", []), ("actor", "boar", ["stalk", "gore"]), ("ability", "gore", [])]
    assert text_in(garden.ACTORS, symbols[2].range) == garden.ACTORS[garden.ACTORS.index('ability "gore" {') : -1]


async def test_the_outline_outlives_a_broken_line(editor: Editor) -> None:
    editor.replace(ACTORS, 'side "home"', 'side "ho')
    assert [symbol.name for symbol in await editor.outline(ACTORS)] == ["gardener", "boar", "gore"]
