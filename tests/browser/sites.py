"""The sites that the tests visit. Each is exported into a sub-folder of one host, when it is first asked for."""

import atexit
import json
import os
import re
import shutil
import subprocess
import tempfile
import urllib.parse
from pathlib import Path
from typing import Any

from host import Host

WORK = Path(tempfile.mkdtemp())
HOST = Host(WORK)
SHIPPED_QUEST = Path(__file__).parents[2] / "quests/wickmoor"
TITLE = '</title><script>window.broke=1</script> "Tom" & {{bytes}} <b>é'

atexit.register(shutil.rmtree, WORK)
atexit.register(HOST.server_close)
atexit.register(HOST.shutdown)


def wickmoor(*arguments: str) -> Any:
    command = [os.environ["WICKMOOR"], "--json", *arguments]
    return json.loads(subprocess.run(command, cwd=WORK, check=True, stdout=subprocess.PIPE).stdout)


def export(site: Path, *quest: str) -> None:
    wickmoor("export", *quest, "--web", str(site), "--player", os.environ["WICKMOOR_PLAYER"])


def rewrite_head(quest: str, pattern: str, text: str) -> None:
    """Replaces the first match in a quest's `quest.kdl`."""
    head = WORK / quest / "quest.kdl"
    head.write_text(re.sub(pattern, lambda _: text, head.read_text(), count=1, flags=re.MULTILINE))


def export_starter(site: Path, title: str) -> None:
    """Exports the starter quest under a title. Doing so again is a new upload of the same game."""
    if not (WORK / site.name).exists():
        wickmoor("new", site.name)
    rewrite_head(site.name, r"^quest .* (?=start=)", f"quest {json.dumps(title, ensure_ascii=False)} ")
    export(site, site.name)


def export_shipped_from(site: Path, scene: str) -> None:
    """Exports a copy of the shipped game that starts in another scene."""
    shutil.copytree(SHIPPED_QUEST, WORK / site.name)
    rewrite_head(site.name, r'start="\w+"', f'start="{scene}"')
    export(site, site.name)


def folder_of(name: str) -> Path:
    """A site's folder. Any name but those below is the starter quest, with that for its title."""
    site = WORK / "some games" / name
    if site.exists():
        return site
    match name:
        case "shipped":
            export(site)
        case "house" | "crypt":
            export_shipped_from(site, name)
        case "adventure":
            wickmoor("new", name, "--template", "adventure")
            export(site, name)
        case "mine":
            export_starter(site, TITLE)
        case _:
            export_starter(site, name)
    return site


def address_of(name: str) -> str:
    path = folder_of(name).relative_to(WORK).as_posix()
    return f"http://127.0.0.1:{HOST.server_port}/{urllib.parse.quote(path)}/"
