// The ledger of a fighter's arms, in the game "swords".

const ARMS_FOR_EACH_PIP = new Map([["regrowth", 1], ["deep-sleep", 2]]);
const isDay = shaped({
  day: isWhole, activity: isText, swd_start: isWhole, severed: isWhole, regrown: isWhole, healed: isWhole,
  granted: isWhole, swd_end: isWhole,
});
const isFighter = shaped({ swd: isWhole, max_swd: isWhole });

function checkLedger(report, found) {
  if (report.game !== "swords") return;
  const { days = [], character } = report;
  if (!listOf(isDay)(days) || (days.length && !isFighter(character))) {
    throw new Disagreement("The count of your arms cannot be read.");
  }
  const regrowth = regrowthByDay(report.rolls, days);
  if (!days.length) return;

  let stillToBeGranted = sum(days.map((row) => row.granted));
  days.forEach((row, at) => {
    const wrong = (how) => new Disagreement(`On day ${row.day}, ${how}.`), before = days[at - 1];
    if (row.swd_start - row.severed + row.regrown + row.healed + row.granted !== row.swd_end) {
      throw wrong("your arms do not add up");
    }
    if (before && (before.day + 1 !== row.day || before.swd_end !== row.swd_start)) {
      throw wrong("your arms do not start where the day before left them");
    }
    stillToBeGranted -= row.granted;
    const missing = character.max_swd - stillToBeGranted - (row.swd_end - row.regrown);
    const isRollDue = row.activity === "rest" && missing > 0;
    if (regrowth.has(row.day) !== isRollDue || row.regrown !== Math.min(regrowth.get(row.day) ?? 0, missing)) {
      throw wrong("the arms that grew back are not what a day's rest and its die give");
    }
  });
  if (days[days.length - 1].swd_end !== character.swd) {
    throw new Disagreement("The last day does not end with the arms that are on your sheet.");
  }
  found.holds.push(`Your arms add up from day to day, from ${days[0].swd_start} to the ${character.swd} on your sheet, `
    + "and any that grew back follow from their dice.");
  if (days.some((row) => row.severed || row.healed || row.granted)) {
    found.unknown.push("That the arms that were severed, healed or bought are as many as their dice and prices give.");
  }
}

function regrowthByDay(rolls, days) {
  const arms = new Map();
  for (const roll of rolls.filter((each) => ARMS_FOR_EACH_PIP.has(each.purpose))) {
    if (arms.has(roll.day) || !days.some((row) => row.day === roll.day)) {
      throw new Disagreement(`Roll #${roll.id} regrows arms on a day that has no room for it.`, roll.id);
    }
    arms.set(roll.day, roll.faces[0] * ARMS_FOR_EACH_PIP.get(roll.purpose));
  }
  return arms;
}
