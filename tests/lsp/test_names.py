"""Definitions, references and renaming."""

import garden
import pytest
from editor import Editor, text_in
from lsprotocol import types
from pygls.exceptions import JsonRpcException

ACTORS = "cast/actors.kdl"


@pytest.mark.parametrize(
    ("file", "place", "definition"),
    [
        ("quest.kdl", 'place "bo|ar"', (ACTORS, 'actor "[boar]" {')),
        ("quest.kdl", "count(bo|ar)", (ACTORS, 'actor "[boar]" {')),
        ("quest.kdl", 'at="|gate"', ("quest.kdl", 'marker "[gate]" 1.5 1.5')),
        (ACTORS, "+ cabbages|", ("quest.kdl", 'flag "[cabbages]" 0')),
        (ACTORS, 'ability="go|re"', (ACTORS, 'ability "[gore]" {')),
        (ACTORS, 'goto="go|re"', (ACTORS, 'state "[gore]" ability="gore" { done goto="stalk"; }')),
    ],
)
async def test_definition(editor: Editor, file: str, place: str, definition: tuple[str, str]) -> None:
    assert await editor.definitions(file, place) == [definition]


async def test_a_built_in_definition_is_in_a_file_that_can_be_opened(editor: Editor) -> None:
    editor.replace("quest.kdl", 'start="garden"', 'start="garden" borrow=#true\nuse "parts"')
    editor.open("crate.kdl", 'actor "crate" extends="chest"\n')
    [(file, line)] = await editor.definitions("crate.kdl", 'extends="ch|est"')
    assert file.startswith("../home/")
    assert line.startswith('actor "[chest]"')


async def test_a_sprite_is_defined_by_its_picture(editor: Editor) -> None:
    [(picture, _)] = await editor.definitions(ACTORS, '"char|ger"')
    assert picture == "art/charger.svg"


async def test_references_leave_out_prose_and_comments(editor: Editor) -> None:
    uses = [
        ("quest.kdl", 'on "died" from="[boar]" { set "cabbages" "cabbages + 1"; }'),
        ("quest.kdl", 'place "[boar]" 4.5 1.5'),
        ("quest.kdl", 'when "count([boar]) == 0" goto="rest"'),
    ]
    assert await editor.references(ACTORS, 'actor "bo|ar"', with_declaration=False) == uses
    assert await editor.references("quest.kdl", "count(bo|ar)") == [(ACTORS, 'actor "[boar]" {'), *uses]


async def test_renaming_reaches_other_files_and_expressions(editor: Editor) -> None:
    await editor.rename(ACTORS, 'actor "bo|ar"', "wild-pig")
    assert editor.text(ACTORS) == garden.ACTORS.replace('"boar"', '"wild-pig"')
    assert editor.text("quest.kdl") == garden.QUEST.replace('"boar"', '"wild-pig"').replace("(boar)", "(wild-pig)")
    assert await editor.underlined() == []


async def test_renaming_a_state_spares_an_ability_of_its_name(editor: Editor) -> None:
    await editor.rename(ACTORS, 'goto="go|re"', "lunge")
    expected = garden.ACTORS.replace('goto="gore"', 'goto="lunge"').replace('state "gore"', 'state "lunge"')
    assert editor.text(ACTORS) == expected


async def test_saves_follow_a_renamed_flag(editor: Editor) -> None:
    await editor.rename(ACTORS, "+ cab|bages", "leeks")
    assert editor.text("quest.kdl").endswith('\nrenamed "flag" "cabbages" "leeks"\n')
    assert 'set "leeks" "leeks + 1"' in editor.text("quest.kdl")
    assert "The cabbages will sing" in editor.text("quest.kdl")
    assert editor.save_and_check() == []


@pytest.mark.parametrize("mistake", ["helth 30", 'health "nobody + 1"', 'health "30'])
async def test_renaming_works_beside_another_error(editor: Editor, mistake: str) -> None:
    editor.replace(ACTORS, "health 30", mistake)
    before = await editor.underlined()
    assert before
    await editor.rename("quest.kdl", 'place "bo|ar"', "sow")
    assert 'actor "sow"' in editor.text(ACTORS)
    assert editor.text("quest.kdl") == garden.QUEST.replace('"boar"', '"sow"').replace("(boar)", "(sow)")
    assert await editor.underlined() == before


@pytest.mark.parametrize(
    ("place", "name"),
    [('actor "bo|ar"', "gardener"), ('actor "bo|ar"', ""), ("+ cab|bages", "two words"), ("wind|up", "wait")],
)
async def test_a_renaming_that_would_do_harm_is_refused(editor: Editor, place: str, name: str) -> None:
    with pytest.raises(JsonRpcException, match="Nothing was renamed"):
        await editor.rename(ACTORS, place, name)


async def test_renaming_is_refused_if_a_mistake_may_hide_a_use(editor: Editor) -> None:
    editor.replace("quest.kdl", 'place "boar"', 'plce "boar"')
    with pytest.raises(JsonRpcException, match=r"line 15 of `quest\.kdl`"):
        await editor.rename(ACTORS, 'actor "bo|ar"', "sow")


async def test_only_names_are_offered_for_renaming(editor: Editor) -> None:
    prepare = editor.client.text_document_prepare_rename_async
    span = await prepare(types.PrepareRenameParams(**editor.at(ACTORS, "+ cab|bages")))
    assert text_in(garden.ACTORS, span) == "cabbages"
    assert await prepare(types.PrepareRenameParams(**editor.at(ACTORS, "wind|up"))) is None
