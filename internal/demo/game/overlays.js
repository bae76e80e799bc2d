// What opens over a dimmed screen.

import {dice} from './chance.js'
import {ink, paper} from './kit.js'
import {game, prices, ui} from './state.js'

const close = () => { ui.overlay = null }
const softInk = '#5d5585'

// dialog draws a card with a title and a close icon, and returns its centre.
function dialog(kit, title, height) {
  const x = kit.width / 2, y = kit.height / 2 + dice(title).between(-0.1, 0.1) * kit.height, top = y - height / 2
  kit.box(x, y + 5, 310, height, 22, '#c9b99a')
  kit.box(x, y, 310, height, 22, paper)
  kit.text(title, x - 131, top + 36, 23, ink, 'left')
  kit.icon('close', x + 123, top + 35, close, ink)
  return [x, y]
}

export const note = (title, words) => kit => {
  const [x, y] = dialog(kit, title, 130)
  kit.text(words, x - 131, y + 22, 18, softInk, 'left')
}

export const confirmPurchase = item => kit => {
  const [x, y] = dialog(kit, `Take the ${item}?`, 196)
  kit.text(`It costs ${prices[item]} coins.`, x - 131, y - 16, 18, softInk, 'left')
  const buy = () => {
    game.coins -= prices[item]
    game.owned.push(item)
    close()
  }
  dice(item).shuffle([['Cancel', 'plain', close], ['Confirm', 'green', buy]])
    .forEach(([label, look, act], i) => kit.button(label, x - 69 + 138 * i, y + 48, 124, 44, look, act))
}

export function settings(kit) {
  const [x, y] = dialog(kit, 'Settings', 204)
  dice('settings').shuffle(['Music', 'Hints']).forEach((label, i) => {
    const key = label.toLowerCase(), row = y - 4 + 58 * i
    kit.text(label, x - 131, row, 20, softInk, 'left')
    kit.button(game[key] ? 'Turn off' : 'Turn on', x + 75, row, 112, 40, game[key] ? 'plain' : 'green', () => { game[key] = !game[key] }, label)
  })
}

function entries(kit, x, y, width, topic, choices) {
  dice(topic).shuffle(choices).forEach(([label, act], i) => {
    if (i) kit.box(x, y + 56 * i - 28, width - 40, 1, 0, '#e6dcc8')
    kit.text(label, x - width / 2 + 24, y + 56 * i, 20, ink, 'left')
    kit.target(label, x, y + 56 * i, width, 54, act)
  })
}

export const drawer = openShop => kit => {
  kit.box(110, kit.height / 2, 260, kit.height, [0, 24, 24, 0], paper)
  kit.text('Places', 24, 38, 25, '#a5620a', 'left')
  kit.icon('close', 206, 38, close, ink)
  entries(kit, 120, 104, 240, 'drawer', [
    ['Shop', openShop],
    ['Workshop', () => { ui.overlay = note('Workshop', 'The balloon is in fine shape.') }],
    ['Tavern', () => { ui.overlay = note('Tavern', 'The crew is ready to go.') }],
  ])
}

export const moreMenu = (sail, rename) => kit => {
  kit.box(kit.width - 104, 152, 180, 180, 18, paper)
  entries(kit, kit.width - 104, 96, 180, 'more', [['Set sail', sail], ['Rename', rename], ['Stay here', close]])
}
