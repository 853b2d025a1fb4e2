"""The folder that `pbem publish` writes."""

from pathlib import Path
from unittest.mock import patch

import pytest

from pbem.reports.check_page import check_page
from tests.club import Club


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "host") as made:
        yield made.started("fishing")


def held(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_publishing_again_leaves_no_spoiler_and_keeps_what_a_web_host_needs(swords_club, tmp_path):
    site, fresh = tmp_path / "www" / "site", tmp_path / "fresh"
    swords_club.ok("publish", "vale", site, "--spoilers")
    assert (site / "world.html").exists() and (site / "check.html").read_bytes() == check_page()
    (site / ".git").mkdir()
    own = {Path(".git/HEAD"): b"main", Path("CNAME"): b"vale.example.org", Path(".nojekyll"): b""}
    for path, content in own.items():
        (site / path).write_bytes(content)
    (site / "index.html").write_bytes((site / "index.html").read_bytes().replace(b"\n", b"\r\n"))
    swords_club.ok("publish", "vale", site)
    swords_club.ok("publish", "vale", fresh)
    assert held(site) == held(fresh) | own and not (site / "world.html").exists()


@pytest.mark.parametrize("name", ["notes.txt", "mine.html", "index.html", "photos/one.png"])
@pytest.mark.parametrize("published", [False, True])
def test_a_folder_with_anything_of_the_referees_is_refused_untouched(club, tmp_path, name, published):
    site = tmp_path / "site"
    if published:
        club.ok("publish", "vale", site)
    (site / name).parent.mkdir(parents=True, exist_ok=True)
    (site / name).write_text("Mine.")
    before, result = held(site), club.run("publish", "vale", site)
    assert result.status == 1 and f"holds {Path(name).parts[0]}, which pbem did not write" in result.err
    assert held(site) == before


def test_the_hosts_own_folders_and_a_file_are_refused(club, tmp_path):
    (tmp_path / "link").symlink_to(club.home)
    for folder in (club.home, tmp_path / "link", club.host.inbox / "new", club.home / "backups"):
        assert "the host's own files" in club.run("publish", "vale", folder).err
    assert "is a file" in club.run("publish", "vale", club.home / "config.toml").err
    assert club.run("publish", "nowhere", tmp_path / "site").status == 1 and not (tmp_path / "site").exists()
    club.ok("publish", "vale", club.home / "chronicle")


def test_publishing_that_a_full_disk_cut_short_is_mended_by_publishing_again(club, tmp_path):
    site, write = tmp_path / "site", Path.write_bytes
    club.ok("publish", "vale", site, "--spoilers")

    def fill_up(path, content):
        if b'id="fallen"' in content:
            write(path, content[:100])
            raise OSError(28, "No space left on device")
        return write(path, content)

    with patch.object(Path, "write_bytes", fill_up):
        assert "No space left" in club.run("publish", "vale", site).err
    club.ok("publish", "vale", site)
    club.ok("publish", "vale", tmp_path / "fresh")
    assert held(site) == held(tmp_path / "fresh")
