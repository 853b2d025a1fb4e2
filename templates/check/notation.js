// Dice notation in the one form that pbem writes, such as "6x 4d6kh3+1 vs 15", and what it makes of some faces.

const MOST = { dice: 1000, sides: 1e6, times: 1e6, sets: 8, repeats: 20, explosions: 9, number: 999999999 };
const FORMULA = /^(?:(\d+)x )?(.+?)(?: (vs|<=) (-?\d+)(?:\[([^\]]+)\])?)?$/;
const SIGNED_PART = /([+-])(?:(\d+)d(\d+|F)(!?)(?:([kd][hl])(\d+))?(?: hits (\d+))?(?:x(\d+))?|(\d+)(?:\[([^\]]+)\])?)/g;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const within = (number, least, most) => least <= number && number <= most;
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const signed = (number) => (number < 0 ? `${number}` : `+${number}`);

/** The formula, or null if pbem would not have written it so. */
function readFormula(text) {
  const [, repeats = 1, body = "", judged, against, againstName] = FORMULA.exec(text.slice(0, 1200)) ?? [];
  const formula = {
    sets: [], named: [], plus: 0, repeats: Number(repeats),
    against: against ? Number(against) : null, under: judged === "<=", againstName,
  };
  for (const part of `+${body}`.matchAll(SIGNED_PART)) {
    const [, sign, count, die, bang, pick = "", picked, hits = 0, times = 1, number, name] = part;
    if (name) {
      formula.named.push([name, Number(sign + number)]);
    } else if (number) {
      formula.plus += Number(sign + number);
    } else {
      const fate = die === "F";
      formula.sets.push({
        count: Number(count), die: fate ? 3 : Number(die), fate, explodes: bang === "!",
        pick, picked: Number(picked), hits: Number(hits), times: Number(times), subtracted: sign === "-",
      });
    }
  }
  return isAllowed(formula) && written(formula) === text ? formula : null;
}

function isAllowed({ sets, named, plus, repeats, against }) {
  const mostDice = repeats * sum(sets.map((set) => set.count * (set.explodes ? 1 + MOST.explosions : 1)));
  return within(sets.length, 1, MOST.sets) && within(repeats, 1, MOST.repeats) && mostDice <= MOST.dice
    && named.length <= MOST.sets
    && [plus, against ?? 0, ...named.map(([, value]) => value)].every((each) => Math.abs(each) <= MOST.number)
    && sets.every((set) => set.count > 0 && within(set.die, 2, MOST.sides) && within(set.times, 1, MOST.times)
      && !(set.fate && (set.explodes || set.hits)) && set.hits <= set.die
      && (!set.pick || within(set.picked, 1, set.pick[0] === "k" ? set.count : set.count - 1)));
}

function written({ sets, named, plus, repeats, against, under, againstName }) {
  const dice = sets.map((set) => [
    set.subtracted ? "-" : "+", set.count, "d", set.fate ? "F" : set.die, set.explodes ? "!" : "",
    set.pick && set.pick + set.picked, set.hits ? ` hits ${set.hits}` : "", set.times > 1 ? `x${set.times}` : "",
  ].join("")).join("") + named.map(([name, value]) => `${signed(value)}[${name}]`).join("");
  const goal = ` ${under ? "<=" : "vs"} ${against}${againstName ? `[${againstName}]` : ""}`;
  const before = sets[0].subtracted ? Math.max(plus, 0) : 0; // A formula never begins with a minus.
  return (repeats > 1 ? `${repeats}x ` : "") + (sets[0].subtracted ? before + dice : dice.slice(1))
    + (plus === before ? "" : signed(plus)) + (against === null ? "" : goal);
}

/** What each of its rolls gives as its notation: nothing, if it is one throw of plain dice. */
function notationOf(formula) {
  return /^\d+d\d+([+-]\d+)?$/.test(written(formula)) ? "" : written({ ...formula, repeats: 1 });
}

/** The dice that a formula throws if they show these faces, and the modifiers that follow. */
function thrown(formula, faces) {
  const sides = [], modifiers = [];
  for (const set of formula.sets) {
    const start = sides.length;
    for (let wave = 0, due = set.count; due && wave <= (set.explodes ? MOST.explosions : 0); wave++) {
      sides.push(...Array(due).fill(set.die));
      due = faces.slice(sides.length - due, sides.length).filter((face) => face === set.die).length;
    }
    modifiers.push(...stepsToWorth(set, faces.slice(start, sides.length)));
  }
  modifiers.push(...formula.named.map(([name, value]) => [name.replace(/^-/, ""), value]), ["stated", formula.plus]);
  return { sides, modifiers: modifiers.filter(([, value]) => value) };
}

function stepsToWorth({ pick, picked, hits, fate, times, subtracted }, faces) {
  const ranked = [...faces].sort((one, other) => (pick[1] === "h" ? other - one : one - other));
  const kept = !pick ? ranked : pick[0] === "k" ? ranked.slice(0, picked) : ranked.slice(picked);
  const worth = hits ? kept.filter((face) => face >= hits).length : sum(kept) - (fate ? 2 * kept.length : 0);
  return [
    ["dropped", sum(kept) - sum(faces)],
    [hits ? "to count hits" : "for Fate dice", worth - sum(kept)],
    [`to make ${worth} times ${times}`, worth * (times - 1)],
    [`to subtract ${worth * times}`, subtracted ? -2 * worth * times : 0],
  ];
}

function fitsFormula(roll, formula) {
  const { sides, modifiers } = thrown(formula, roll.faces);
  return same(roll.sides, sides) && same(roll.modifiers.map(({ why, value }) => [why, value]), modifiers)
    && roll.against === formula.against && roll.under === formula.under && !roll.natural;
}
