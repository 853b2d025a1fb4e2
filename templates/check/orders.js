// A roll that a player asked for must be of the dice that his orders name.

const PLANS_END_WITH_THE_TURN = ["swordhands", "swarm", "backswords"];
// In an order, keywords are in capitals, and dice have none but the F of "dF".
const ORDERED_DICE = "([0-9](?:dF|[^A-Z\\n])*?)(?= [A-Z]|\\n|$)";

function formulasAskedIn(stream, game) {
  const verbs = game === "backswords" ? "(?:ROLL|BENE)" : "ROLL";
  const order = new RegExp(`${stream.between_turns ? `^${verbs}` : "\\bROLL"} ${ORDERED_DICE}`, "g");
  return Array.from(stream.input.matchAll(order), ([, dice]) => readFormula(dice)).filter(Boolean);
}

function checkOrders(report, found) {
  const mayBeCarriedOver = report.turn > 1 && !PLANS_END_WITH_THE_TURN.includes(report.game);
  const fitting = [], carried = [];
  for (const stream of ownStreams(report)) {
    const formulas = formulasAskedIn(stream, report.game);
    const isAsked = (roll) => (stream.between_turns ? formulas.length : roll.purpose === "asked-roll");
    for (const roll of report.rolls.filter((each) => each.stream === stream.id && isAsked(each))) {
      const isThrowOf = (formula) => roll.notation === notationOf(formula)
        && (roll.repeat?.[1] ?? 1) === formula.repeats && fitsFormula(roll, formula);
      if (formulas.some(isThrowOf)) fitting.push(roll);
      else if (mayBeCarriedOver && !stream.between_turns) carried.push(`#${roll.id}`);
      else throw new Disagreement(`Roll #${roll.id} is not of the dice that were ordered.`, roll.id);
    }
  }
  if (fitting.length) found.holds.push(`For ${counted(fitting.length, "roll")} that you asked for, the right dice were thrown.`);
  if (carried.length) {
    found.unknown.push(`That you ordered ${carried.join(", ")}. This turn's orders ask for no such dice, `
      + "so they are right only if an earlier plan did.");
  }
}
