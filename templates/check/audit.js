// Every check, on one report or two.

const CHECKS = [checkRolls, checkOrders, checkLedger];
const NEVER_KNOWN = [
  "That the rules called for just these rolls and bonuses, with none left off the end, and that your gold, the rest of "
    + "your sheet and the story follow from them. That takes the referee's log.",
  "That your mail prints what this file holds. Compare the rolls and orders below with it.",
  "Whether the host, who can read the seeds, looked ahead, passed one on or held back mail. Nobody can check that.",
];

/** What `holds` and what is `unknown` of the later `report`, or the first `fault` and the report that has it. */
function audit(reports) {
  const [report, earlier] = reports.length > 1 ? inOrder(...reports).reverse() : reports;
  const found = { report, earlier, holds: [], unknown: [], fault: null };
  try {
    for (const check of CHECKS) check(report, found);
    if (earlier) {
      found.report = earlier;
      for (const check of CHECKS) check(earlier, { holds: [], unknown: [] });
      found.report = report;
    }
    const apart = earlier && whyApart(earlier, report);
    if (earlier && !apart) {
      checkPromise(earlier, report, found);
    } else {
      found.unknown.push("That your dice were fixed before you wrote your orders. "
        + (apart ? `These two files cannot show it, since ${apart}. ` : "")
        + "Choose the report.json from just before this one as well.");
    }
  } catch (error) {
    if (!(error instanceof Disagreement)) throw error;
    found.fault = error;
  }
  found.unknown.push(...NEVER_KNOWN);
  return found;
}
