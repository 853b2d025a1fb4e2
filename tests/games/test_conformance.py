"""What every installed game must do, whoever wrote it. Each is played by its own demo players."""

import contextlib
import hashlib
import json
import os
import random
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import pytest

import pbem.engine.table
from pbem.audit.log import verify_log
from pbem.audit.printed import Printed
from pbem.audit.report import verify_report
from pbem.engine.codec import codec_for, encode
from pbem.engine.dice import Rolled, commitment_of, derive_faces, stream_key
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE
from pbem.engine.order import Creation
from pbem.engine.reading.grammar import order_book, ruling_book
from pbem.engine.registry import find_game, game_names
from pbem.engine.replay import replay
from pbem.engine.state import Campaign
from pbem.engine.story import Block, Grid
from pbem.engine.streams import StreamRevealed, owner_of
from pbem.reports.envelope import Envelope
from pbem.reports.mails import Occasion, render_report
from pbem.reports.templates import Templates
from pbem.reports.visibility import Account, Accounts
from pbem.testing import Rehearsal
from tests.audit.campaigns import entries_of, report_of

PLAYERS, TURNS = 4, 8
SCRAPS = [
    "",
    ",",
    ";",
    "=",
    "#",
    "-",
    "+",
    "0",
    "-1",
    "1,000",
    "9" * 30,
    "²",
    "½",
    "İ",
    "ß",
    "…",
    '"',
    "d",
    "2d6",
]

every_game = pytest.mark.parametrize("name", game_names())


@dataclass
class Told:
    """What one player was told of one turn."""

    account: Account
    report: dict
    sections: list


def play(name, after_turn=lambda played: None):
    played = Rehearsal(find_game(name), seed="conformance")
    for _ in range(PLAYERS):
        played.join()
    for _ in range(TURNS):
        played.play_demo_turn()
        after_turn(played)
    return played


@cache
def season(name):
    """A campaign and all that its players were told. Tests only read it."""
    told = []

    def note(played):
        for player in played.campaign.seats:
            account = played.account(player)
            told.append(Told(account, report_of(played, player), played.game.describe(account.view)))

    return play(name, note), told


def fingerprints():
    for name in game_names():
        played, told = season(name)
        reports = json.dumps([each.report for each in told]).encode()
        yield f"{name}:{hashlib.sha256(b''.join(map(encode, played.log)) + reports).hexdigest()}"


def newcomers(name):
    """Brunhild and Gunther, whom the orders' examples speak of, and a third player with no character."""
    played = Rehearsal(find_game(name))
    for creation in ("Brunhild", "Gunther", ""):
        played.join(creation)
    return played


def books(played):
    """Each book, with each view that its orders may be read in."""
    game, campaign = played.game, played.campaign
    return [(order_book(game), game.view(campaign, player)) for player in campaign.seats] + [
        (ruling_book(game), campaign)
    ]


def assert_canonical(book, order, view):
    assert book.parse(order.text(), view) == order, order.text()
    assert book.open(order.filed()) == order, order.text()


def test_the_bundled_games_and_the_plug_in_are_all_found():
    assert {"swords", "swordhands", "swarm", "backswords", "tabletop", "fishing"} <= set(game_names())


@every_game
def test_a_game_says_what_it_is(name):
    game = find_game(name)
    assert (game.name, bool(game.title), game.rules_version >= 1) == (name, True, True)
    assert sum(issubclass(order, Creation) for order in game.orders) == 1
    assert all(game.purposes.values())
    assert all(setting.help for setting in game.settings.values())


def test_the_same_seed_plays_the_same_game_whatever_the_hash_seed():
    script = "from tests.games.test_conformance import fingerprints; print(*fingerprints())"
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
    other = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert other.stdout.split() == list(fingerprints()), other.stderr


@every_game
def test_replaying_the_stored_log_gives_the_state(name):
    played, _ = season(name)
    codec, campaign = codec_for(played.game), Campaign(played.game.new_world())
    stored = [encode(event) for event in played.log]
    events = [codec.event(data) for data in stored]
    replay(campaign, events, state_at=None)
    assert campaign == played.campaign
    assert [encode(event) for event in events] == stored, "applying an event must leave it as it was"


@every_game
def test_play_goes_on_the_same_from_a_stored_state(name):
    def reload(played):
        stored = codec_for(played.game).state(encode(played.campaign))
        assert stored == played.campaign
        played.campaign.become(stored)

    assert play(name, reload).log == season(name)[0].log


@every_game
def test_nothing_stored_is_a_float(name):
    played, _ = season(name)
    floats = []
    for stored in (*played.log, played.campaign):
        json.loads(encode(stored), parse_float=floats.append)
    assert not floats


@every_game
def test_all_chance_comes_from_the_table_and_is_logged(name, monkeypatch):
    drawn, untouched = [], random.getstate()
    monkeypatch.setattr(pbem.engine.table, "derive_faces", lambda *a: drawn.append(a) or derive_faces(*a))
    with monkeypatch.context() as patch:
        for owner, source in (os, "urandom"), (random, "_urandom"), (random.Random, "seed"):
            patch.setattr(owner, source, lambda *_: pytest.fail("the rules drew on chance of their own"))
        played = play(name)
    assert random.getstate() == untouched
    assert 0 < len(drawn) == sum(isinstance(event, Rolled) for event in played.log)


@every_game
def test_every_face_follows_from_its_stream_with_no_gap(name):
    keys, counts = {}, Counter()
    for event in season(name)[0].log:
        if isinstance(event, StreamRevealed):
            assert commitment_of(event.seed) == event.commitment
            assert event.stream not in keys
            keys[event.stream] = stream_key(event.seed, event.input)
        elif isinstance(event, Rolled):
            n = counts[event.stream, event.purpose]
            assert (event.n, event.faces) == (
                n,
                derive_faces(keys[event.stream], event.purpose, n, event.sides),
            )
            counts[event.stream, event.purpose] += 1
    assert counts


@every_game
def test_the_audit_passes_the_log_and_every_report(name):
    played, told = season(name)
    verdict = verify_log(entries_of(played), against=[each.report for each in told])
    assert verdict.word == "verified", verdict.lines()
    assert [verdict.failure for each in told if not (verdict := verify_report(each.report)).ok] == []


@every_game
def test_nobody_is_told_a_seed_or_a_roll_that_is_not_his_to_see(name):
    played, told = season(name)
    streams = [event for event in played.log if isinstance(event, StreamRevealed)]
    for each in told:
        player = each.account.player
        everything = repr(replace(each, account=replace(each.account, other_streams=[])))
        assert not [s.stream for s in streams if owner_of(s.stream) != player and s.seed in everything]
        assert all({player, EVERYONE} & set(roll.seen_by) for roll in each.account.rolls)


@every_game
def test_a_story_is_told_from_the_readers_own_events(name, monkeypatch):
    played, _ = season(name)
    given, story = [], played.game.story
    monkeypatch.setattr(type(played.game), "story", lambda _, view, e: given.extend(e) or story(view, e))
    last_turn = played.log[played.campaign.before_last_turn :]
    Accounts(played.game, played.campaign, last_turn).of("p1")
    assert given
    assert all({"p1", EVERYONE} & set(event.seen_by) for event in given)


@every_game
def test_private_words_reach_no_other_player(name):
    played = newcomers(name)
    played.send("p1", "DO secretly whisper xyzzy", "LUCK xyzzy", "ROLL 1d6 FOR xyzzy")
    played.rule("NARRATE TO Brunhild xyzzy")
    played.rule("ROLL SECRET 1d6 FOR plugh")
    played.run_turn()
    brunhild, gunther = (repr([played.account(p), played.report(p)]) for p in ("p1", "p2"))
    assert "rolls 1d6 for xyzzy" in brunhild
    assert "xyzzy" not in gunther
    assert "plugh" not in brunhild + gunther


@every_game
def test_every_order_and_ruling_has_help_and_an_example_of_itself(name):
    game = find_game(name)
    for book in (order_book(game), ruling_book(game)):
        for verb, order in book.orders.items():
            assert order.syntax.startswith(verb)
            assert order.help.endswith("."), verb
            assert book.find(order.example)[0] is order


@every_game
def test_the_canonical_text_of_an_example_is_the_same_order(name):
    read = set()
    for book, view in books(newcomers(name)):
        for kind in book.orders.values():
            try:
                order = book.parse(kind.example, view)
            except Refused:  # Such as an answer to a challenge that nobody has made.
                continue
            assert_canonical(book, order, view)
            read.add(kind)
    own = {*find_game(name).orders, *find_game(name).rulings}
    assert len(read & own) > len(own) / 2


@every_game
def test_every_suggestion_is_accepted(name):
    def read_suggestions(played):
        book = order_book(played.game)
        for player in played.campaign.seats:
            account = played.account(player)
            for line in (line for suggestion in account.suggestions for line in suggestion.orders):
                assert_canonical(book, book.parse(line, account.view), account.view)
                read.append(line)

    read = []
    play(name, read_suggestions)
    assert read


@every_game
def test_a_garbled_line_is_refused_or_else_can_be_played(name):
    played, chance = newcomers(name), random.Random(name)
    accepted = 0
    for round_ in range(12):
        for player, (book, view) in zip([*played.campaign.seats, None], books(played), strict=True):
            kinds = list(book.orders.values())
            vocabulary = SCRAPS + [
                word.strip("[]") for k in kinds for word in f"{k.syntax} {k.example}".split()
            ]
            orders = []
            for kind in kinds:
                words = kind.example.split()
                for _ in range(chance.randint(0, 2)):
                    at = chance.randint(1, len(words))
                    words[at : at + chance.randint(0, 2)] = chance.sample(vocabulary, chance.randint(0, 2))
                with contextlib.suppress(Refused):
                    orders.append(book.parse(" ".join(words), view))
            for order in orders:
                assert_canonical(book, order, view)
            for order in chance.sample(orders, min(3, len(orders))):
                with contextlib.suppress(Refused):
                    played.send(player, order.text()) if player else played.rule(order.text())
                    accepted += 1
        played.run_turn()
        if round_ % 4 == 3:  # Before everyone is dead or retired.
            assert verify_log(entries_of(played)).ok
            played = newcomers(name)
    assert accepted > 30


@every_game
def test_a_report_is_made_of_sound_blocks(name):
    for each in season(name)[1]:
        assert each.account.story.summary
        assert each.sections
        for block in (
            b for section in (*each.account.story.sections, *each.sections) for b in section.blocks
        ):
            assert isinstance(block, Block)
            assert not isinstance(block, Grid) or {len(row) for row in block.rows} <= {len(block.header)}


@every_game
def test_what_a_game_tracks_is_known_for_every_character(name):
    played, _ = season(name)
    tracked = {character for event in played.log for character, _ in played.game.track(event)}
    assert tracked == (set(played.campaign.characters) if played.game.tracked else set())


@every_game
def test_a_report_renders_and_prints_what_its_json_says(name):
    played, _ = season(name)
    campaign, create = played.campaign, order_book(played.game).orders["CREATE"]
    accounts = Accounts(played.game, campaign, played.log[campaign.before_last_turn :])
    occasion = Occasion("report", campaign.turn - 1, "2027-01-08T18:00:00Z", "0" * 64)
    for player in campaign.seats:
        commitments = campaign.turn_stream(player).commitment, campaign.between_stream(player).commitment
        envelope = Envelope(
            "vale",
            played.game.title,
            "running",
            campaign.turn,
            "Friday",
            "key",
            "game@example.org",
            *commitments,
            character=campaign.seats[player].character,
            for_referee=False,
            create=create,
        )
        mail = render_report(Templates(), accounts, accounts.of(player), None, envelope, occasion)
        printed = Printed(mail.text, mail.html, mail.attachments.get("rolls.txt", b"").decode())
        assert verify_report(json.loads(mail.attachments["report.json"]), printed=printed).ok
        assert all(sentence in mail.text for sentence in accounts.of(player).story.summary)
        assert len(mail.html.encode()) < 90_000
