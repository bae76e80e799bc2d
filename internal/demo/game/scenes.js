// The screens. Each draws itself with a Kit, and is drawn again after every tap or key.

import {drawBalloon, goods, placed} from './art.js'
import {dice} from './chance.js'
import {ink, paper} from './kit.js'
import {confirmPurchase, drawer, moreMenu, note, settings} from './overlays.js'
import {game, prices, ui} from './state.js'

const go = scene => () => Object.assign(ui, {scene, overlay: null, focus: null, query: null})
const show = overlay => () => { ui.overlay = overlay }
const barY = 34

// A screen has a stage for its picture and a column for its controls: one above the other, or side by side when wide.
function layout({width, height}, topic) {
  const random = dice(topic), jitter = reach => random.between(-reach, reach)
  if (width <= height) return {random, stage: [width / 2 + jitter(50), height * 0.27], x: width / 2 + jitter(16), y: height * 0.6 + jitter(26)}
  const side = random.pick([-1, 1])
  return {random, stage: [width / 2 - side * 195, height * 0.48], x: width / 2 + side * 135 + jitter(8), y: height * 0.54 + jitter(8)}
}

function balloon(kit, [x, y], scale = 1.05) {
  placed(kit.g, x, y, scale, () => drawBalloon(kit.g))
}

function buttons(kit, x, y, random, choices) {
  random.shuffle(choices).forEach(([label, look, act], i) => kit.button(label, x, y + 68 * i, 210, 50, look, act))
}

export const scenes = {
  title(kit) {
    const {random, stage, x, y} = layout(kit, 'title')
    balloon(kit, stage)
    kit.text('Sky Harbor', x, y - 82, 46)
    kit.text('A tiny balloon adventure', x, y - 40, 17, '#ffe9c7')
    buttons(kit, x, y + 22, random, [
      ['Play', 'gold', go('name')],
      ['How to play', 'plain', show(note('How to play', 'Buy your gear, then set sail.'))],
    ])
  },

  name(kit) {
    const {random, stage, x, y} = layout(kit, 'name')
    balloon(kit, stage)
    kit.icon('back', 32, barY, go('title'))
    kit.text('Who is the captain?', x, y - 72, 27)
    kit.field('name', 'Your name', game.name, ui.focus == 'name', x, y - 8, 260, 50, () => { ui.focus = 'name' })
    buttons(kit, x, y + 68, random, [['Start', 'gold', game.name.trim() ? go('harbor') : show(note('Not yet', 'A captain needs a name.'))]])
  },

  harbor(kit) {
    const {random, stage, x, y} = layout(kit, 'harbor')
    balloon(kit, stage)
    kit.icon('menu', 32, barY, show(drawer(go('shop'))))
    const actions = {settings: show(settings), more: show(moreMenu(() => { game.sailed = true; go('voyage')() }, go('name')))}
    random.shuffle(Object.keys(actions)).forEach((name, i) => kit.icon(name, kit.width - 30 - 48 * i, barY, actions[name]))
    kit.coins(game.coins, kit.width / 2 - 24, barY)
    kit.text(`Welcome, ${game.name}`, x, y - 60, 30, '#fff', 'center', 310)
    buttons(kit, x, y + 8, random, [
      ['Quests', 'plain', show(note('Quests', 'Find a light for the night.'))],
      ['Weather', 'plain', show(note('Weather', 'A fair wind from the west.'))],
    ])
  },

  shop(kit) {
    const {random, stage, x: column, y} = layout(kit, 'shop'), wide = kit.width > kit.height, x = wide ? column : kit.width / 2
    balloon(kit, [stage[0], stage[1] - 14], 0.8)
    kit.coins(game.coins, wide ? stage[0] : x, wide ? stage[1] + 105 : y - 100)
    kit.icon('back', 32, barY, go('harbor'))
    if (ui.query === null) {
      kit.text('Shop', kit.width / 2, barY, 25)
      kit.icon('search', kit.width - 32, barY, () => Object.assign(ui, {query: '', focus: 'query'}))
    } else {
      kit.field('query', 'Find gear', ui.query, ui.focus == 'query', kit.width / 2 + 22, barY, 270, 40, () => { ui.focus = 'query' })
    }
    const stock = random.shuffle(Object.keys(prices)).filter(item => item.toLowerCase().includes(ui.query?.toLowerCase() ?? ''))
    stock.forEach((item, i) => {
      const row = y - (wide ? 86 : 36) + 68 * i
      kit.box(x, row, 320, 60, 16, paper)
      placed(kit.g, x - 128, row, 1.15, () => goods[item](kit.g))
      kit.text(item, x - 96, row, 19, ink, 'left')
      kit.text(String(prices[item]), x + 48, row, 18, '#a5620a', 'right')
      if (game.owned.includes(item)) kit.text('Owned', x + 110, row, 18, '#157047')
      else kit.button('Buy', x + 110, row - 2, 76, 38, 'green', show(confirmPurchase(item)), `Buy ${item}`)
    })
  },

  voyage(kit) {
    const {stage, x, y} = layout(kit, 'voyage')
    balloon(kit, stage, 1.25)
    kit.text(`Safe travels, ${game.name}`, x, y - 40, 30, '#fff', 'center', 310)
    kit.text(`Stray taps: ${game.taps.filter(name => name == 'stray').length}`, x, y + 4, 18, '#ffe9c7')
    kit.button('Fly home', x, y + 68, 210, 50, 'gold', go('harbor'))
  },
}
