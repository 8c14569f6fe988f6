import re
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.support.clients import Visitor
from tests.support.server import Server

CHECKOUT = Path(__file__).resolve().parents[2]


@pytest.mark.slow
def test_the_wheel_serves_the_whole_site_outside_the_checkout(tmp_path):
    def uv(*arguments):
        subprocess.run([find_uv_bin(), "-q", *arguments], cwd=tmp_path, check=True, timeout=600)

    uv("build", "--wheel", "--out-dir", tmp_path, CHECKOUT)
    uv("venv", "--python", sys.executable, "venv")
    uv("pip", "install", "--python", "venv", f"{next(tmp_path.glob('*.whl'))}[locked]")
    with Server(tmp_path, command=[tmp_path / "venv" / "bin" / "gomoku"], first_run=True) as server:
        assert server.shell("import games; print(games.__file__)").startswith(str(tmp_path))
        ann = Visitor(server).register()
        assets = re.findall(r'"(/static/[^"]+)"', ann.http.get("/").text)
        assert len(assets) > 4
        for asset in [*assets, "/static/js/board/view.js", "/static/admin/css/base.css"]:
            assert ann.http.get(asset).status_code == 200, asset
        socket = ann.join(ann.make_table(computer={"seat": "black"}))
        socket.send("sit", seat="white")
        socket.send("ready")
        socket.expect("game", to_act=ann.name)
