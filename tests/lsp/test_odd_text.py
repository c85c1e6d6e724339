"""Wide characters, other line endings, and text that is half typed."""

import random

import garden
import pytest
from editor import Editor, edited, index_of, position_of, text_in
from lsprotocol import types
from pygls.exceptions import JsonRpcException

ACTORS = "cast/actors.kdl"
# What people type on the way to something else.
STRAYS = ['"', "{", "}", "(", "=", "\\", "/-", "/*", '#"', '"""', "😀", "é", ";", "\n"]


@pytest.mark.parametrize(("mark", "ending"), [("", "\n"), ("", "\r\n"), ("\ufeff", "\r\n")])
async def test_columns_count_utf16_units(editor: Editor, mark: str, ending: str) -> None:
    sound = f'{mark}/* é😀😀 */ actor "piglet" extends="boar"{ending}/* 猪😀 */ actor "sow" extends="boar"{ending}'
    editor.write("pigs.kdl", sound)
    editor.write(ACTORS, garden.ACTORS.replace("\n", ending))

    editor.change("pigs.kdl", sound.replace('"boar"', '"boarr"'))
    assert await editor.underlined() == [("pigs.kdl", "unknown-name", 'extends="boarr"')] * 2
    assert await editor.findings() == editor.save_and_check()
    for place in ('|actor "sow"', '|actor "piglet"'):
        [fix] = await editor.fixes("pigs.kdl", place)
        editor.apply(fix.edit)
    assert editor.text("pigs.kdl") == sound

    hover = await editor.hover("pigs.kdl", "|extends")
    assert text_in(sound, hover.range) == "extends"
    item = (await editor.completions("pigs.kdl", '"boar|"'))["boar"]
    assert edited(sound, [item.text_edit]) == sound
    assert await editor.definitions("pigs.kdl", '"|boar"') == [(ACTORS, 'actor "[boar]" {')]

    await editor.rename("pigs.kdl", '"|boar"', "hog")
    assert editor.text("pigs.kdl") == sound.replace("boar", "hog")
    assert editor.text(ACTORS) == garden.ACTORS.replace('"boar"', '"hog"').replace("\n", ending)


@pytest.mark.parametrize("is_open", [False, True])
async def test_the_line_for_saves_keeps_the_line_endings(editor: Editor, is_open: bool) -> None:
    editor.write("quest.kdl", garden.QUEST.replace("\n", "\r\n"))
    if is_open:
        editor.open("quest.kdl")
    await editor.rename(ACTORS, "+ cab|bages", "leeks")
    assert editor.text("quest.kdl").endswith('}\r\n\r\nrenamed "flag" "cabbages" "leeks"\r\n')


async def test_a_position_beyond_the_text_is_at_its_end(editor: Editor) -> None:
    editor.change(ACTORS, garden.ACTORS + "abil")
    parameters = types.CompletionParams(editor.document(ACTORS), types.Position(9999, 9999))
    answer = await editor.client.text_document_completion_async(parameters)
    assert "ability" in [item.label for item in answer.items]


def half_typed(text: str, dice: random.Random) -> tuple[str, int]:
    """The text cut short, with a gap or with a stray character, and the place where that happened."""
    index = dice.randrange(len(text))
    rest = dice.choice(["", text[index + dice.randint(1, 30) :], dice.choice(STRAYS) + text[index:]])
    return text[:index] + rest, index


def check_outline(text: str, symbols: list[types.DocumentSymbol]) -> None:
    """VS Code throws away an outline in which a name is empty, or lies outside its symbol."""
    for symbol in symbols:
        assert symbol.name.strip()
        ends = [symbol.range.start, symbol.selection_range.start, symbol.selection_range.end, symbol.range.end]
        indices = [index_of(text, end) for end in ends]
        assert indices == sorted(indices)
        check_outline(text, symbol.children)


@pytest.mark.parametrize("seed", range(4))
async def test_half_typed_text_gets_sound_answers(editor: Editor, seed: int) -> None:
    dice = random.Random(seed)
    file = [ACTORS, "quest.kdl"][seed % 2]
    for _ in range(30):
        text, index = half_typed(garden.FILES[file], dice)
        place = f"{text[:index]}|"
        print(f"{file}: {place + text[index:]!r}")
        editor.change(file, text)

        cursor = position_of(text, index)
        for item in (await editor.completions(file, place)).values():
            span = item.text_edit.range
            assert span.start <= cursor <= span.end
            assert "\n" not in text_in(text, span)
        if hover := await editor.hover(file, place):
            assert hover.range.start <= cursor <= hover.range.end
        check_outline(text, await editor.outline(file))

        # Each of these fails if a range in the answer is not in its file.
        await editor.definitions(file, place)
        await editor.references(file, place)
        await editor.underlined()
        for fix in await editor.fixes(file, place):
            assert edited(text, fix.edit.changes[editor.document(file).uri]) != text
        await editor.client.text_document_prepare_rename_async(types.PrepareRenameParams(**editor.at(file, place)))
        try:
            await editor.client.text_document_rename_async(types.RenameParams(new_name="x1", **editor.at(file, place)))
        except JsonRpcException as refusal:
            assert "Nothing was renamed" in str(refusal)

    editor.change(file, garden.FILES[file])
    assert await editor.underlined() == []
