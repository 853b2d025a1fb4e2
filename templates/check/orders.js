// A roll that a player asked for must be of the dice that his orders name.

const PLANS_END_WITH_THE_TURN = ["swordhands", "swarm", "backswords", "tabletop"];
// In an order, keywords are in capitals, and dice have none but the F of "dF".
const ORDERED_DICE = "([0-9](?:dF|[^A-Z\\n])*?)(?= [A-Z]|\\n|$)";

function formulasAskedIn(stream, game) {
  const verbs = game === "backswords" ? "(?:ROLL|BENE)" : "ROLL";
  const order = new RegExp(`${stream.between_turns ? `^${verbs}` : "\\bROLL"} ${ORDERED_DICE}`, "g");
  return Array.from(stream.input.matchAll(order), ([, dice]) => readFormula(dice)).filter(Boolean);
}

function isThrowOf(roll, formula) {
  return roll.notation === notationOf(formula) && (roll.repeat?.[1] ?? 1) === formula.repeats
    && fitsFormula(roll, formula);
}

/** Whether a stream's input is a mail's own ROLLs, answered at once. The referee's says BY whom. */
function isOwnThrow({ between_turns, input }) {
  return between_turns && input.startsWith("ROLL ") && !/^ROLL (?:dF|[^A-Z])* BY /.test(input);
}

/** They are made in the order written, with none left out. */
function checkThrown(stream, rolls) {
  const formulas = stream.input.slice("ROLL ".length).split("; ROLL ").map((text) => readFormula(text.split(" FOR ")[0]));
  const due = formulas.flatMap((formula) => Array(formula?.repeats ?? 1).fill(formula));
  if (due.length !== rolls.length) {
    throw new Disagreement(`You ordered ${counted(due.length, "roll")} from ${stream.id}, not ${rolls.length}.`);
  }
  const wrong = rolls.find((roll, at) => !(due[at] && roll.purpose === "asked-roll" && isThrowOf(roll, due[at])));
  if (wrong) throw new Disagreement(`Roll #${wrong.id} is not of the dice that were ordered.`, wrong.id);
}

function checkOrders(report, found) {
  const mayBeCarriedOver = report.turn > 1 && !PLANS_END_WITH_THE_TURN.includes(report.game);
  const fitting = [], carried = [];
  for (const stream of ownStreams(report)) {
    const rolls = report.rolls.filter((each) => each.stream === stream.id);
    if (isOwnThrow(stream)) {
      checkThrown(stream, rolls);
      fitting.push(...rolls);
      continue;
    }
    const formulas = formulasAskedIn(stream, report.game);
    const isAsked = (roll) => (stream.between_turns ? formulas.length : roll.purpose === "asked-roll");
    for (const roll of rolls.filter(isAsked)) {
      if (formulas.some((formula) => isThrowOf(roll, formula))) fitting.push(roll);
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
