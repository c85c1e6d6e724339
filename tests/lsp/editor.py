"""A text editor for the tests to drive: it keeps unsaved text, and asks the server about places in it."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import LanguageClient

WICKMOOR = os.environ["WICKMOOR"]

# A diagnostic as `check` gives it: file, line, column, severity, code and message.
Finding = tuple[str, int, int, str, str, str]


def position_of(text: str, index: int) -> types.Position:
    """The protocol's position of a character. Its columns count UTF-16 units."""
    lines = text[:index].split("\n")
    return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


def index_of(text: str, position: types.Position) -> int:
    """The character at a position, which must be in the text and must not split a character."""
    lines = text.split("\n")
    units = lines[position.line].removesuffix("\r").encode("utf-16-le")
    assert position.character * 2 <= len(units), f"{position} is beyond its line"
    before = units[: position.character * 2].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: position.line]) + len(before)


def text_in(text: str, span: types.Range) -> str:
    return text[index_of(text, span.start) : index_of(text, span.end)]


def edited(text: str, edits: Sequence[types.TextEdit]) -> str:
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        text = text[: index_of(text, edit.range.start)] + edit.new_text + text[index_of(text, edit.range.end) :]
    return text


def path_of(uri: str) -> Path:
    path = to_fs_path(uri)
    assert path is not None
    return Path(path)


class Editor:
    """Files are named by their paths in the quest. A place is some text of the file, with `|` for the cursor."""

    def __init__(self, client: LanguageClient, root: Path) -> None:
        self.client = client
        self.root = root
        self.open_texts: dict[str, str] = {}
        self.version = 0

    def document(self, file: str) -> types.TextDocumentIdentifier:
        return types.TextDocumentIdentifier((self.root / file).as_uri())

    def file_of(self, uri: str) -> str:
        return os.path.relpath(path_of(uri), self.root)

    def text(self, file: str) -> str:
        return self.open_texts[file] if file in self.open_texts else (self.root / file).read_bytes().decode()

    def write(self, file: str, text: str) -> None:
        """Changes a file on disk, as another program would."""
        path = self.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def open(self, file: str, text: str | None = None) -> None:
        if file not in self.open_texts:
            self.open_texts[file] = self.text(file) if text is None else text
            item = types.TextDocumentItem(self.document(file).uri, "kdl", self.version, self.open_texts[file])
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def close(self, file: str) -> None:
        del self.open_texts[file]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(file)))

    def change(self, file: str, text: str) -> None:
        """Gives a file new text, without saving it."""
        self.open(file)
        self.open_texts[file] = text
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=self.document(file).uri)
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    def replace(self, file: str, old: str, new: str) -> None:
        assert old in self.text(file)
        self.change(file, self.text(file).replace(old, new, 1))

    def apply(self, edit: types.WorkspaceEdit | None) -> None:
        assert edit is not None
        assert edit.changes
        for uri, edits in edit.changes.items():
            file = self.file_of(uri)
            self.change(file, edited(self.text(file), edits))

    def at(self, file: str, place: str) -> dict:
        """The parameters that most requests share."""
        self.open(file)
        index = self.text(file).index(place.replace("|", "")) + place.index("|")
        return {"text_document": self.document(file), "position": position_of(self.text(file), index)}

    def marked(self, location: types.Location) -> tuple[str, str]:
        """A location's file, and its line with the range in square brackets."""
        file = self.file_of(location.uri)
        text = self.text(file)
        before = text[: index_of(text, location.range.start)].split("\n")[-1]
        after = text[index_of(text, location.range.end) :].split("\n")[0]
        return file, f"{before}[{text_in(text, location.range)}]{after}".strip()

    async def completions(self, file: str, place: str) -> dict[str, types.CompletionItem]:
        answer = await self.client.text_document_completion_async(types.CompletionParams(**self.at(file, place)))
        return {item.label: item for item in answer.items}

    async def hover(self, file: str, place: str) -> types.Hover | None:
        return await self.client.text_document_hover_async(types.HoverParams(**self.at(file, place)))

    async def definitions(self, file: str, place: str) -> list[tuple[str, str]]:
        found = await self.client.text_document_definition_async(types.DefinitionParams(**self.at(file, place)))
        return [self.marked(location) for location in found]

    async def references(self, file: str, place: str, with_declaration: bool = True) -> list[tuple[str, str]]:
        parameters = types.ReferenceParams(context=types.ReferenceContext(with_declaration), **self.at(file, place))
        return sorted(map(self.marked, await self.client.text_document_references_async(parameters)))

    async def rename(self, file: str, place: str, name: str) -> None:
        parameters = types.RenameParams(new_name=name, **self.at(file, place))
        self.apply(await self.client.text_document_rename_async(parameters))

    async def outline(self, file: str) -> Sequence[types.DocumentSymbol]:
        self.open(file)
        return await self.client.text_document_document_symbol_async(types.DocumentSymbolParams(self.document(file)))

    async def fixes(self, file: str, place: str) -> Sequence[types.CodeAction]:
        position = self.at(file, place)["position"]
        span = types.Range(position, position)
        parameters = types.CodeActionParams(self.document(file), span, types.CodeActionContext([]))
        return await self.client.text_document_code_action_async(parameters)

    async def diagnostics(self) -> list[tuple[str, types.Diagnostic]]:
        """What is shown, by file, once the server has caught up with all that was typed."""
        file = next(iter(self.open_texts))
        # Fixes wait for the check. Its diagnostics follow that answer, and so come before the next.
        await self.fixes(file, "|")
        await self.hover(file, "|")
        return [(self.file_of(uri), one) for uri, found in self.client.diagnostics.items() for one in found]

    async def underlined(self) -> list[tuple[str, str, str]]:
        """The file, the code and the underlined text of each diagnostic."""
        shown = await self.diagnostics()
        return sorted((file, one.code, text_in(self.text(file), one.range)) for file, one in shown)

    async def findings(self) -> list[Finding]:
        """The diagnostics in the terms of `check`, which counts lines and characters from one."""
        findings = []
        for file, one in await self.diagnostics():
            text = self.text(file)
            column = len(text[: index_of(text, one.range.start)].split("\n")[-1].removeprefix("\ufeff"))
            severity = "errors" if one.severity == types.DiagnosticSeverity.Error else "warnings"
            findings.append((file, one.range.start.line + 1, column + 1, severity, one.code, one.message))
        return sorted(findings)

    def save_and_check(self) -> list[Finding]:
        """What `wickmoor check --json` finds once every file is saved."""
        for file, text in self.open_texts.items():
            self.write(file, text)
        report = json.loads(subprocess.run([WICKMOOR, "check", "--json", self.root], capture_output=True).stdout)
        return sorted(
            (one["file"], one["line"], one["column"], severity, one["code"], one["message"])
            for severity in ("errors", "warnings")
            for one in report[severity]
        )
