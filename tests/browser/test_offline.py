"""A site plays offline after one visit, and a new upload replaces the old."""

import sites
from host import EVERY_FILE, Failure
from sites import HOST
from visit import Visit

# The names of the caches that hold a whole edition of the site that is open.
WHOLE_CACHES = """{
  const names = await caches.keys();
  const pages = await Promise.all(names.map((cacheName) => caches.match("index.html", { cacheName })));
  return names.filter((_, index) => pages[index]);
}"""


class Offline(Visit):
    def wait_until_kept(self) -> None:
        """Until the edition that is open is its site's only copy."""
        edition = self.page.value("document.body.dataset.edition")
        self.page.until("kept", lambda: [name.split()[-1] for name in self.page.value(WHOLE_CACHES)] == [edition])
        self.page.value("{ await navigator.serviceWorker.ready }")

    def title_offline(self, site: str, failure: Failure = Failure.DROPPED) -> str:
        """Visits with no host and nothing in the browser's own cache, and gives the title of the game that starts."""
        self.page.devtools("Network.clearBrowserCache")
        with HOST.failing(EVERY_FILE, failure):
            self.visit(site)
            self.assertTrue(self.has_started(), self.page.text())
        return str(self.page.value("document.title"))

    def test_after_one_visit_it_plays_offline_or_on_a_dead_slow_line(self) -> None:
        HOST.requested_names.clear()
        self.open("kept")
        self.wait_until_kept()
        self.assertEqual(HOST.requested_names.count("wickmoor_bg.wasm"), 1)
        self.assertEqual(self.page.devtools("Page.getInstallabilityErrors")["installabilityErrors"], [])
        self.assertEqual(self.title_offline("kept", Failure.STALLED), "kept")
        self.assertEqual(self.title_offline("kept"), "kept")
        with HOST.failing(EVERY_FILE, Failure.DROPPED):
            self.start()
            self.walk("d")

    def test_a_new_upload_replaces_the_old_only_once_it_is_whole_and_leaves_other_games_alone(self) -> None:
        self.open("neighbour")
        self.wait_until_kept()
        self.visit("updated")
        self.wait_until_kept()
        site = sites.folder_of("updated")
        pack = site / "quest.wick"
        old_pack = pack.read_bytes()
        sites.export_starter(site, "The second edition")
        new_pack = pack.read_bytes()

        pack.write_bytes(old_pack)
        self.visit("updated")
        self.assertIn("of different exports", self.page.text())
        self.assertEqual(self.title_offline("updated"), "updated")

        pack.write_bytes(new_pack)
        HOST.requested_names.clear()
        with HOST.failing("licences.txt", Failure.MISSING):
            self.visit("updated")
            self.assertEqual(self.page.value("document.title"), "The second edition")
            self.page.until("tried to keep it", lambda: "licences.txt" in HOST.requested_names)
            self.assertEqual(self.title_offline("updated"), "updated")

        self.visit("updated")
        self.wait_until_kept()
        self.assertEqual(self.title_offline("updated"), "The second edition")
        self.assertEqual(self.title_offline("neighbour"), "neighbour")
