"""Each test gets a quest of its own, and a server to go with it."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

import garden
import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

pytest.register_assert_rewrite("editor")
from editor import WICKMOOR, Editor  # noqa: E402

# A server that hangs is stopped after this many seconds, which fails its test.
PATIENCE = 120


@pytest.fixture
async def editor(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> AsyncIterator[Editor]:
    monkeypatch.setenv("WICKMOOR_HOME", str(tmp_path / "home"))
    client = await ClientServerConfig(server_command=[WICKMOOR, "lsp", "--stdio"]).start()
    server = client._server
    watchdog = asyncio.get_running_loop().call_later(PATIENCE, server.kill)
    # The folder's name has to be escaped in an address.
    editor = Editor(client, tmp_path / "le jardin d'été")
    for file, text in garden.FILES.items():
        editor.write(file, text)
    await client.initialize_session(types.InitializeParams(capabilities=client_capabilities("visual-studio-code")))
    yield editor
    await client.shutdown_session()
    await client.stop()
    watchdog.cancel()
    assert server.returncode == 0
