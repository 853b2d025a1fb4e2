// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). A browser's own are missing from pages that come over plain http.

const utf8 = (text) => new TextEncoder().encode(text);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** The first 32 bits after the point of a prime's square or cube root, exactly. */
function rootBits(prime, degree) {
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= BigInt(prime) << (32n * degree)) root |= bit;
  }
  return Number(BigInt.asIntN(32, root));
}

const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = PRIMES.map((prime) => rootBits(prime, 3n));
const BLOCK = 64;
const turned = (word, bits) => (word >>> bits) | (word << (32 - bits));

function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setUint32(padded.length - 4, bytes.length * 8); // No file that the page accepts needs more bits.

  let state = FIRST_STATE;
  const words = new Int32Array(64);
  for (let start = 0; start < padded.length; start += BLOCK) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let t = 0; t < 64; t++) {
      if (t < 16) {
        words[t] = view.getInt32(start + 4 * t);
      } else {
        const far = words[t - 15], near = words[t - 2];
        words[t] = words[t - 16] + (turned(far, 7) ^ turned(far, 18) ^ (far >>> 3))
          + words[t - 7] + (turned(near, 17) ^ turned(near, 19) ^ (near >>> 10));
      }
      const first = h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + ((e & f) ^ (~e & g))
        + ROUND_CONSTANTS[t] + words[t];
      const second = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/** The key is a seed or a digest, so it is never longer than a block. */
function hmac(key, message) {
  const keyed = (pad, bytes) => {
    const joined = new Uint8Array(BLOCK + bytes.length);
    for (let i = 0; i < BLOCK; i++) joined[i] = (key[i] ?? 0) ^ pad;
    joined.set(bytes, BLOCK);
    return sha256(joined);
  };
  return keyed(0x5c, keyed(0x36, message));
}
