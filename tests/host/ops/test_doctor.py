from tests.host.replies import add_table, on_both_databases


@on_both_databases
def test_doctor_passes_a_new_host_and_names_a_login_that_fails(club, scripted_smtp):
    club.ok("doctor")
    add_table(club, "mail.smtp", scripted_smtp.settings(user="game", password_command="echo hunter2"))
    result = club.run("doctor")
    assert (result.status, "[mail.smtp]" in result.out + result.err) == (1, True)
    assert "hunter2" not in result.out + result.err
