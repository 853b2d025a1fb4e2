// Taking files, and showing what was found.

const VERDICT_WORDS = /consistent|failed|verified|provably/gi;
const byId = (id) => document.getElementById(id);

/** The reports that were last shown, to which the next may belong. */
let shown = [];

/** All text but the verdict comes through here, so that no file can put a verdict of its own on the page. */
function element(tag, content, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  if (isText(content)) {
    const visible = content.normalize("NFKC").replace(/[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, "");
    made.textContent = visible.replace(VERDICT_WORDS, (word) => `${word.slice(0, 3)}…`);
  } else {
    content.forEach((child) => made.append(child));
  }
  return made;
}

function show(verdict, findings = []) {
  byId("verdict").replaceChildren(...verdict);
  byId("findings").replaceChildren(...findings);
  byId("again").hidden = !verdict.length;
}

function titleOf(report) {
  const kind = isBeforeItsTurn(report) ? `${report.kind} in` : "report for";
  const reader = isText(report.character?.name) ? ` (${report.character.name.slice(0, 60)})` : "";
  return `the ${kind} turn ${report.turn} of ${report.campaign.slice(0, 60)}${reader}`;
}

function verdictOf({ report, earlier, fault }, aside) {
  const word = Object.assign(document.createElement("strong"), { textContent: fault ? "FAILED" : "consistent" });
  const sentences = fault ? [
    `Something is wrong in ${titleOf(report)}. ${fault.message}`,
    "If you changed the file, save it from the mail again. Otherwise show this to your referee.",
  ] : [
    `Nothing that can be checked here is wrong in ${titleOf(report)}${earlier ? `, or in ${titleOf(earlier)}` : ""}.`,
  ];
  const paragraphs = [...sentences, aside].filter(Boolean).map((sentence) => element("p", sentence));
  return element("div", [word, ...paragraphs], `notice ${fault ? "bad" : "good"}`);
}

function findingsOf({ report, holds, unknown, fault }) {
  const section = (title, items, className) => (
    items.length ? [element("h2", title), element("ul", items, className)] : []);
  const bullets = (texts) => texts.map((text) => element("li", text));
  const own = new Set(ownStreams(report).map((stream) => stream.id));
  const rolls = report.rolls.map((roll, at) => element(
    "li", rollLine(roll) + (own.has(roll.stream) ? "" : " (shared)"), at + 1 === fault?.rollNumber ? "bad" : ""));
  const orders = turnStreams(report).map((stream) => stream.input?.split("\n").join(" / ") || "You sent none.");
  return [
    ...section("What holds", bullets(fault ? [] : holds)),
    ...section("What cannot be checked", bullets(fault ? [] : unknown)),
    ...section("The orders that went into your dice", bullets(orders)),
    ...section("Your rolls, as your mail numbers them", rolls, "rolls"),
  ];
}

/** A single file joins one that is shown, if one of the two came just before the other. */
function withCompanion(report) {
  const isCopy = (other) => other.chain === report.chain;
  const reasons = shown.map((other) => whyApart(...inOrder(other, report)));
  const companion = shown[reasons.lastIndexOf("")];
  if (companion) return [[companion, report], ""];
  const mayPuzzle = shown.length && !shown.some(isCopy);
  return [[report], mayPuzzle ? `It was not held against what you chose before, since ${reasons.pop()}.` : ""];
}

async function take(files) {
  try {
    if (files.length > 2) throw new WrongFile("Choose one report.json, or two: the latest and the one before it.");
    const chosen = await Promise.all(files.map(readReport));
    const [reports, aside] = chosen.length > 1 ? [chosen, ""] : withCompanion(chosen[0]);
    const found = audit(reports);
    shown = reports;
    show([verdictOf(found, aside)], findingsOf(found));
  } catch (error) {
    const why = error instanceof WrongFile ? error.message : `This page could not finish (${error}).`;
    show([element("div", [element("p", `Nothing was checked. ${why}`)], "notice warn")]);
  }
}

document.addEventListener("DOMContentLoaded", () => {
  let taking = Promise.resolve();
  byId("files").addEventListener("change", ({ target }) => {
    const files = [...target.files];
    target.value = ""; // Or choosing another file of the same name might go unnoticed.
    if (!files.length) return;
    show([]);
    taking = taking.then(() => take(files));
  });
  byId("again").addEventListener("click", () => {
    shown = [];
    show([]);
  });
  byId("asleep").hidden = true;
  byId("chooser").hidden = false;
});
