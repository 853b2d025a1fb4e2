// A report's streams and rolls. Like the checks after them, these add to `found`, or throw a Disagreement.

class Disagreement extends Error {
  constructor(message, rollNumber = 0) {
    super(message);
    this.rollNumber = rollNumber;
  }
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const ownerOf = (stream) => stream.id.split("/")[0];
const ownStreams = (report) => report.streams.filter((stream) => stream.seed !== null);
const totalOf = (roll) => sum(roll.faces) + sum(roll.modifiers.map((modifier) => modifier.value));

/** The reader's own streams, by id. */
function openStreams(report) {
  const listed = new Set(report.streams.map((stream) => stream.id));
  const used = new Set(report.rolls.map((roll) => roll.stream));
  const readers = new Set(ownStreams(report).map(ownerOf));
  if (listed.size < report.streams.length) throw new Disagreement("One set of dice is listed twice.");
  for (const id of used) {
    if (!listed.has(id)) throw new Disagreement(`Some rolls come from dice (${id}) that the report does not list.`);
  }
  for (const stream of report.streams) {
    if (!used.has(stream.id)) {
      throw new Disagreement(`Some dice (${stream.id}) were used, but none of their rolls is shown.`);
    }
    if (readers.has(ownerOf(stream)) && (stream.seed === null || stream.input === null)) {
      throw new Disagreement(`Some of your own dice (${stream.id}) have their seed or orders kept from you.`);
    }
    if (stream.seed !== null && !seedFits(stream.seed, stream.commitment)) {
      throw new Disagreement(`The seed of your dice (${stream.id}) is not the one that their commitment stands for.`);
    }
  }
  return new Map(ownStreams(report).map((stream) => [stream.id, stream]));
}

function checkRolls(report, found) {
  const streams = openStreams(report), counters = new Map();
  report.rolls.forEach((roll, at) => {
    const stream = streams.get(roll.stream), counter = JSON.stringify([roll.stream, roll.purpose]);
    const due = counters.get(counter) ?? 0;
    counters.set(counter, due + 1);
    if (roll.id !== at + 1) throw new Disagreement(`Roll #${at + 1} is missing or out of place.`, at + 1);
    const fault = diceFault(roll) || (stream && seedFault(roll, stream, due)) || sumFault(roll)
      || notationFault(roll) || repeatFault(roll, report.rolls[at - 1], report.rolls[at + 1]);
    if (fault) throw new Disagreement(`Roll #${roll.id} ${fault}.`, roll.id);
  });

  const own = report.rolls.filter((roll) => streams.has(roll.stream)).length, others = report.rolls.length - own;
  if (own) {
    found.holds.push(`Your own dice made ${counted(own, "roll")}. Every face is just what your seed and your orders `
      + "give, and the seed fits its commitment. No roll was thrown away to reach a later one.");
  }
  found.holds.push(report.rolls.length
    ? "Every total adds up, and every yes or no follows from its total or is marked as a natural roll."
    : "No dice were rolled for you in this report.");
  if (others) {
    found.unknown.push(`The faces of ${counted(others, "roll")}, marked "shared" below. The report gives no seed for `
      + "them, as is right if they came from the dice of your leader, your opponent or the referee.");
  }
}

function diceFault({ sides, faces }) {
  if (!within(sides.length, 1, MOST.dice) || !sides.every((die) => within(die, 1, MOST.sides))) {
    return "has dice that cannot be rolled";
  }
  if (faces.length !== sides.length) return "does not have one face for each die";
  const at = faces.findIndex((face, i) => !within(face, 1, sides[i]));
  return at < 0 ? "" : `shows ${faces[at]} on a die with ${counted(sides[at], "side")}`;
}

function seedFault(roll, stream, due) {
  if (roll.n !== due) return `is out of sequence: another ${roll.purpose} roll was left out, repeated or moved`;
  const faces = facesOf(stream.seed, stream.input, roll.purpose, roll.n, roll.sides);
  if (same(faces, roll.faces)) return "";
  return `shows ${roll.faces.join(", ")}, but your seed and your orders give ${faces.join(", ")}`;
}

function sumFault(roll) {
  const total = totalOf(roll);
  if (roll.total !== total) return `claims a total of ${roll.total}, but it adds up to ${total}`;
  if (roll.against === null) return roll.success === null && !roll.natural ? "" : "has a result but no number to beat";
  const reached = roll.under ? total <= roll.against : total >= roll.against;
  return roll.success === (roll.natural ? !reached : reached) ? "" : "has a result that does not follow from its total";
}

function notationFault(roll) {
  if (!roll.notation) return roll.repeat ? "is a repeat, but does not say of what" : "";
  const formula = readFormula(roll.notation);
  return formula?.repeats === 1 && fitsFormula(roll, formula) ? "" : `is not a true throw of ${roll.notation}`;
}

function repeatFault(roll, before, after) {
  if (!roll.repeat) return "";
  const [nth, times] = roll.repeat;
  const is = (other, place) => same(
    [other?.stream, other?.notation, other?.repeat], [roll.stream, roll.notation, [place, times]]);
  const inOrder = within(nth, 1, times) && (nth === 1 || is(before, nth - 1)) && (nth === times || is(after, nth + 1));
  return inOrder ? "" : `is one of ${times}, which are not all shown in order`;
}

/** As the mail prints it. */
function rollLine(roll) {
  const runs = [];
  roll.sides.forEach((die, i) => (die === roll.sides[i - 1] ? runs[0].count++ : runs.unshift({ die, count: 1 })));
  const dice = roll.notation || runs.reverse().map(({ die, count }) => `${count > 1 ? count : ""}d${die}`).join("+");
  let line = `#${roll.id} day ${roll.day}, ${roll.purpose}, ${roll.actor}${roll.target ? ` on ${roll.target}` : ""}: `;
  line += `${dice}${roll.repeat ? ` (${roll.repeat.join(" of ")})` : ""}: ${roll.faces.join(" + ")}`;
  for (const { why, value } of roll.modifiers) line += ` ${value < 0 ? "-" : "+"} ${Math.abs(value)} ${why}`;
  if (roll.modifiers.length || roll.faces.length > 1) line += ` = ${roll.total}`;
  if (roll.against === null) return line;
  line += `, needs ${roll.against} or ${roll.under ? "less" : "more"}: ${roll.success ? "yes" : "no"}`;
  return roll.natural ? `${line} (natural ${roll.faces[0]})` : line;
}
