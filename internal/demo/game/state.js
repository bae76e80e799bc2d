// The game's state. `mobagent demo` reads it as window.game once the flow has ended.

import {dice, seed} from './chance.js'

const random = dice('prices')
export const prices = Object.fromEntries(['Lantern', 'Rope', 'Compass', 'Potion'].map(item => [item, 5 * Math.round(random.between(8, 30))]))

export const game = window.game = {
  seed,
  name: '',
  coins: 10 * Math.round(random.between(60, 98)),
  owned: [],
  music: true,
  hints: true,
  sailed: false,
  taps: [], // the name of what each tap hit, or "stray"
}

// ui says what is on the screen.
export const ui = {scene: 'title', overlay: null, focus: null, query: null}
