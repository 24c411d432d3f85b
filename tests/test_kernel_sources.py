"""A kernel's version covers every kernel that it can call."""

import ast
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.data import ROOT
from upcard import kernel_sources
from upcard.kernel_sources import sources_of, version_of

FOLDERS = sorted({path.parent for path in (ROOT / "server").glob("**/kernels/**/*.py")})


def imported_files(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}: a relative import is not followed"
            yield Path(find_spec(node.module).origin)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: str(folder.relative_to(ROOT)))
def test_every_import_of_kernels_is_followed(folder):
    sources = sources_of(folder)
    imported = {file for path in sources for file in imported_files(path)}
    assert {file for file in imported if file.parent in FOLDERS} <= set(sources)


@pytest.mark.parametrize(
    ("edited", "is_stale"),
    [("a/kernels", True), ("b/kernels/x", True), ("c/kernels/y", True), ("b/kernels/z", False)],
)
def test_an_edit_is_noticed_as_far_as_the_imports_lead(tmp_path, monkeypatch, edited, is_stale):
    monkeypatch.setattr(kernel_sources, "_PACKAGES", tmp_path)
    for folder, source in {
        "a/kernels": "from upcard.b.kernels.x.loop import step",
        "b/kernels/x": "from upcard.a.kernels.loop import N\nfrom upcard.c.kernels import y",
        "b/kernels/z": "",
        "c/kernels/y": "",
    }.items():
        (tmp_path / "upcard" / folder).mkdir(parents=True)
        (tmp_path / "upcard" / folder / "__init__.py").touch()
        (tmp_path / "upcard" / folder / "loop.py").write_text(source)

    def version():
        return version_of.__wrapped__(tmp_path / "upcard/a/kernels", Path(__file__))

    before = version()
    (tmp_path / "upcard" / edited / "more.py").write_text("N = 2")
    assert (version() != before) == is_stale
