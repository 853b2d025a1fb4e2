// From seed to face, as docs/dice.md sets out.

const SPAN = 1n << 64n;

const commitmentOf = (seed) => hex(sha256(utf8(seed)));
const seedFits = (seed, commitment) => /^[0-9a-f]{64}$/.test(seed) && commitmentOf(seed) === commitment;

function facesOf(seed, input, purpose, n, dice) {
  const key = hmac(utf8(seed), utf8(input));
  return dice.map(BigInt).map((sides, i) => {
    for (let retry = 0; ; retry++) {
      const digest = hmac(key, utf8(`${purpose}:${n}:${i}:${sides}:${retry}`));
      const x = BigInt(`0x${hex(digest.subarray(0, 8))}`);
      if (x < SPAN - (SPAN % sides)) return Number(x % sides) + 1; // The last few values would favour low faces.
    }
  });
}
