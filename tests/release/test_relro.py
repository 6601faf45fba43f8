"""In a running Linux release, the relocated tables are read-only."""

import re
import subprocess
from pathlib import Path

import support
from servers import ISOLATED, Reply, Server


class Relro(support.TestCase):
    def test_the_whole_segment_is_read_only_while_libcurl_is_in_use(self):
        headers = support.run("readelf", "--wide", "--program-headers", support.KUSTC).stdout
        fields = re.search(r"GNU_RELRO +\S+ (\S+) \S+ \S+ (\S+)", headers).groups()
        start, size = (int(field, 16) for field in fields)
        server = Server(self, {"/map.yaml": Reply(stalls=True)})
        root = self.tree({"kustomization.yaml": f"resources: [{server.url}/map.yaml]\n"})
        with subprocess.Popen([support.KUSTC, "build", root], env=ISOLATED) as kustc:
            self.assertTrue(server.stalled.wait(support.HANG_SECONDS))
            maps = Path(f"/proc/{kustc.pid}/maps").read_text()
            kustc.terminate()
        own = re.findall(rf"(\w+)-(\w+) (\S+) .*{re.escape(support.KUSTC)}", maps)
        start += int(own[0][0], 16)
        overlapping = {
            access
            for low, high, access in own
            if int(low, 16) < start + size and start < int(high, 16)
        }
        self.assertEqual(overlapping, {"r--p"})
