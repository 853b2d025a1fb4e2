// Two reports: which came first, whether they belong together, and whether the later kept the earlier's promise.

const turnStreams = (report) => ownStreams(report).filter((stream) => !stream.between_turns);
const usesPromiseOf = (later, earlier) =>
  same(turnStreams(later).map((stream) => stream.commitment), [earlier.next_commitment]);
const keepsPromiseOf = (later, earlier) => later.next_commitment === earlier.next_commitment;
/** A welcome or a piece of news is mailed while its turn is still open. A file from pbem 1.0.0 does not say. */
const isBeforeItsTurn = (report) => report.kind === "welcome" || report.kind === "news";

function inOrder(one, other) {
  const lateness = (report) => (turnStreams(report).length ? 2 : isBeforeItsTurn(report) ? 0 : 1);
  const [first, second] = [one, other].sort((a, b) => a.turn - b.turn || lateness(a) - lateness(b));
  // A turn that was reopened runs on the dice that were promised for the turn after it.
  const mayHaveReopened = second.turn - first.turn <= (turnStreams(second).length ? 0 : 1);
  return mayHaveReopened && usesPromiseOf(first, second) ? [second, first] : [first, second];
}

/** Why the earlier promised nothing about the later, or nothing if it did. */
function whyApart(earlier, later) {
  if (earlier.chain === later.chain && isSameReader(earlier, later)) return "they are copies of one report";
  if (earlier.campaign !== later.campaign || earlier.game !== later.game) return "they are from different campaigns";
  if (usesPromiseOf(later, earlier) || keepsPromiseOf(later, earlier)) return "";
  if (!isSameReader(earlier, later)) return "they were sent to different players";
  return later.turn - earlier.turn > (isBeforeItsTurn(earlier) ? 0 : 1) ? "a report came between them" : "";
}

function isSameReader(one, other) {
  const [mine, his] = [one, other].map((report) => ownStreams(report).map(ownerOf)[0]);
  if (mine && his) return mine === his;
  return ["name", "player"].some((key) => one.character?.[key] === other.character?.[key]);
}

function checkPromise(earlier, later, found) {
  const [used] = turnStreams(later), stands = keepsPromiseOf(later, earlier);
  if (usesPromiseOf(later, earlier)) {
    found.holds.push("This turn's dice are the ones that the earlier file promised, so they were not swapped since.");
  } else if (stands && !used) {
    found.holds.push("Your dice for the turn were not needed, and the ones that you were promised still stand.");
  } else if (stands && earlier.turn === later.turn && earlier.streams.some((stream) => same(stream, used))) {
    found.unknown.push("That your dice were fixed before you wrote your orders. Both files tell of the same turn, "
      + "as when a turn is run again. Choose the report from the turn before.");
  } else {
    throw new Disagreement("Its dice are not the ones that the earlier file promised. Unless another report came "
      + "between the two, or the referee told you that the game was restored from a backup, they were swapped.");
  }
  const announced = [earlier.next_between_commitment, ...earlier.streams.map((stream) => stream.commitment)];
  if (ownStreams(later).some((stream) => stream.between_turns && !announced.includes(stream.commitment))) {
    found.unknown.push("That the dice rolled between turns were fixed beforehand. The earlier file does not name them.");
  }
}
