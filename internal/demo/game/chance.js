// Everything random comes from the seed, so that ?seed=N repeats a layout.

export const seed = Number(new URLSearchParams(location.search).get('seed')) || 1 + Math.floor(Math.random() * 1e6)

// dice gives the same numbers each time for one topic, so that a screen keeps its layout when it is drawn again.
export function dice(topic) {
  let state = [...topic].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), Math.imul(seed, 0x9e3779b1))
  const next = () => {
    state = state + 0x9e3779b9 | 0
    const mixed = Math.imul(state ^ state >>> 16, 0x21f0aaad)
    return (Math.imul(mixed ^ mixed >>> 15, 0x735a2d97) >>> 0) / 2 ** 32
  }
  return {
    between: (low, high) => low + next() * (high - low),
    pick: choices => choices[Math.floor(next() * choices.length)],
    shuffle: items => items.map(item => [next(), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item),
  }
}
