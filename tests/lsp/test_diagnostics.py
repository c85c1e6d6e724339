"""Diagnostics and quick fixes."""

import asyncio

import garden
import pytest
from editor import Editor
from lsprotocol import types

ACTORS = "cast/actors.kdl"


async def test_a_sound_quest_has_none(editor: Editor) -> None:
    editor.open("quest.kdl")
    assert await editor.findings() == []
    assert editor.document("quest.kdl").uri in editor.client.diagnostics
    assert editor.save_and_check() == []


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (ACTORS, "health 30", "helth 30"),
        (ACTORS, "2 + cabbages", "2 + cabages"),
        (ACTORS, 'sprite "hero"', 'sprite "hero'),
        (ACTORS, 'ability "gore" {', 'actor "boar"\nability "gore" {'),
        (ACTORS, '    state "gore"', '    state "asleep"\n    state "gore"'),
        ("quest.kdl", '"garden.txt"', '"nowhere.txt"'),
        ("quest.kdl", 'place "boar"', 'title "é😀"; place "boarr"'),
    ],
)
async def test_unsaved_text_gets_what_check_finds(editor: Editor, file: str, old: str, new: str) -> None:
    editor.replace(file, old, new)
    shown = await editor.findings()
    assert shown
    assert shown == editor.save_and_check()


async def test_they_come_unasked(editor: Editor) -> None:
    editor.replace(ACTORS, "health 30", "helth 30")
    while not editor.client.diagnostics.get(editor.document(ACTORS).uri):
        await editor.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert await editor.underlined() == [(ACTORS, "unknown-word", "helth")]


async def test_an_unsaved_edit_raises_an_error_in_a_closed_file(editor: Editor) -> None:
    editor.replace("quest.kdl", 'flag "cabbages"', 'flag "leeks"')
    assert (ACTORS, "unknown-name", "cabbages") in await editor.underlined()
    assert (editor.root / "quest.kdl").read_text() == garden.QUEST
    editor.change("quest.kdl", garden.QUEST)
    assert await editor.underlined() == []


async def test_closing_a_file_forgets_its_unsaved_text(editor: Editor) -> None:
    editor.open("quest.kdl")
    editor.replace(ACTORS, 'actor "boar"', 'actor "sow"')
    assert await editor.underlined()
    editor.close(ACTORS)
    assert await editor.underlined() == []


async def test_a_file_that_was_never_saved_counts(editor: Editor) -> None:
    editor.replace("quest.kdl", 'place "boar"', 'place "piglet"')
    assert [code for _, code, _ in await editor.underlined()] == ["unknown-name"]
    editor.open("piglet.kdl", 'actor "piglet" extends="boar"\n')
    assert await editor.underlined() == []


async def test_a_change_on_disk_is_noticed(editor: Editor) -> None:
    editor.open("quest.kdl")
    assert await editor.underlined() == []
    editor.write(ACTORS, garden.ACTORS.replace("health 30", "helth 30"))
    while not (shown := await editor.underlined()):
        await asyncio.sleep(0.05)
    assert shown == [(ACTORS, "unknown-word", "helth")]


async def test_two_quests_are_kept_apart(editor: Editor) -> None:
    for file, text in garden.FILES.items():
        editor.write(f"../other/{file}", text)
    other = Editor(editor.client, editor.root.parent / "other")
    other.replace(ACTORS, "health 30", "helth 30")
    assert await other.underlined() == [(ACTORS, "unknown-word", "helth")]
    editor.open(ACTORS)
    assert [file for file, _ in await editor.diagnostics()] == [f"../other/{ACTORS}"]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("health 30", "helth 30"), ("+ cabbages", "+ cabages"), ('"charger"', '"chargr"'), ("radius=", "radus=")],
)
async def test_a_quick_fix_mends_a_misspelling(editor: Editor, right: str, wrong: str) -> None:
    editor.replace(ACTORS, right, wrong)
    assert not await editor.fixes(ACTORS, "|actor")
    [fix] = await editor.fixes(ACTORS, f"|{wrong}")
    assert fix.kind == types.CodeActionKind.QuickFix
    editor.apply(fix.edit)
    assert editor.text(ACTORS) == garden.ACTORS
    assert await editor.underlined() == []
