from pbem.host.core.host import Host
from tests.club import ANN, REFEREE


def override(club, name, text):
    path = club.home / "templates" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    club.host.database.close()
    club.host = Host.open(club.home)


def test_a_host_folder_overrides_one_template_and_keeps_the_rest(swords_club):
    override(
        swords_club, "parts/summary.j2", "{% call ui.p() %}Hear ye, {{ character.name }} & all!{% endcall %}"
    )
    override(swords_club, "mail.css", "h1 { color: teal }")
    swords_club.run_turn()
    report = swords_club.last(ANN, "report")
    assert "Hear ye, Brunhild & all!" in report.text and "The dice" in report.text
    assert "Hear ye, Brunhild &amp; all!" in report.sent.html and "color: teal" in report.sent.html


def test_a_broken_override_holds_up_no_turn_and_the_referee_is_told(swords_club):
    override(swords_club, "report.j2", "{{ no_such_thing }}")
    swords_club.run_turn()
    swords_club.tick()
    assert "The dice" in swords_club.last(ANN, "report").text
    assert "no_such_thing" in swords_club.last(REFEREE, "notice").text


def test_doctor_names_the_file_and_line_of_a_syntax_error(swords_club):
    override(swords_club, "receipt.j2", "fine\n{% if %}")
    result = swords_club.run("doctor")
    assert (result.status, "receipt.j2, line 2" in result.err) == (1, True)
