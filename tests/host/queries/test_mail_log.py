from tests.club import ANN
from tests.host.replies import listed, on_both_databases, plan


@on_both_databases
def test_mail_is_listed_and_shown_and_is_never_taken_twice(club):
    club.send(ANN, "ALSO FISH 2\n> FISH 3")
    assert [line["kind"] for line in listed(club, "vale")][-2:] == ["incoming", "receipt"]
    assert "ALSO FISH 2\n> FISH 3" in club.ok("mail", "show", "in-1")
    assert "could repeat its orders" in club.run("mail", "retry", "in-1").err
    assert "pbem mail list" in club.run("mail", "show", "in-99").err
    assert plan(club) == ["FISH 2"]
