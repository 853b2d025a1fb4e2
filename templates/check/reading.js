// From a chosen file to a report whose every field is of the right type.

const MOST_MEGABYTES = 20;
const USE_THE_ATTACHMENT = "Choose the report.json that is attached to your report, just as it came.";

/** A file that cannot be checked. That says nothing against the dice. */
class WrongFile extends Error {}

const isText = (value) => typeof value === "string";
const isFlag = (value) => typeof value === "boolean";
const isWhole = Number.isSafeInteger;
const orNull = (test) => (value) => value === null || test(value);
const listOf = (test) => (value) => Array.isArray(value) && value.every((each) => test(each));
const shaped = (shape) => (value) => Object.entries(shape).every(([key, test]) => test(value?.[key]));

const REPORT = {
  campaign: isText, turn: isWhole, streams: Array.isArray, rolls: Array.isArray, next_commitment: isText,
  chain: isText, game: isText, next_between_commitment: isText,
};
const STREAM = { id: isText, commitment: isText, seed: orNull(isText), input: orNull(isText), between_turns: isFlag };
const ROLL = {
  id: isWhole, turn: isWhole, day: isWhole, stream: isText, purpose: isText, n: isWhole, actor: isText,
  target: orNull(isText), sides: listOf(isWhole), faces: listOf(isWhole), total: isWhole,
  modifiers: listOf(shaped({ why: isText, value: isWhole })),
  against: orNull(isWhole), under: isFlag, natural: isFlag, success: orNull(isFlag),
  notation: isText, repeat: orNull((pair) => listOf(isWhole)(pair) && pair.length === 2),
};
const UNLESS_GIVEN = {
  game: "", next_between_commitment: "", between_turns: false, day: 0, target: null, modifiers: [],
  against: null, under: false, natural: false, success: null, notation: "", repeat: null,
};

async function readReport(file) {
  const wrong = (why) => new WrongFile(`${file.name} ${why}. ${USE_THE_ATTACHMENT}`);
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw wrong(`is over ${MOST_MEGABYTES} MB, far too large for a report`);
  const bytes = await file.arrayBuffer().catch(() => { throw wrong("could not be opened"); });
  const text = decoded(new Uint8Array(bytes));
  if (/^(MIME-Version|Message-ID|Received):/im.test(text)) throw wrong("is a whole mail");
  let json;
  try {
    json = JSON.parse(text);
  } catch {
    throw wrong(/^\s*\{\s*"campaign"/.test(text) ? "is cut short or damaged" : "is not a report");
  }
  if (!isText(json?.campaign) || !("rolls" in json)) throw wrong("is not a report");

  const complete = (found, shape, what) => {
    const whole = { ...UNLESS_GIVEN, ...found };
    const key = Object.keys(shape).find((each) => !shape[each](whole[each]));
    if (key) throw wrong(`is not as pbem writes a report: "${key}" of ${what} cannot be read`);
    return whole;
  };
  const report = complete(json, REPORT, "the report");
  report.streams = report.streams.map((stream, at) => complete(stream, STREAM, `stream ${at + 1}`));
  report.rolls = report.rolls.map((roll, at) => complete(roll, ROLL, `roll #${at + 1}`));
  return report;
}

/** By its byte-order mark, or else as UTF-8, or else as an old Windows editor saves text. */
function decoded(bytes) {
  const charset = { fffe: "utf-16le", feff: "utf-16be" }[hex(bytes.subarray(0, 2))] ?? "utf-8";
  try {
    return new TextDecoder(charset, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
