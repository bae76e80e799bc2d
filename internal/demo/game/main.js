// The loop and the input. The sky and the widgets are drawn only when they change; a frame adds what drifts between them.

import {drawDrift, drawSky} from './art.js'
import {Kit} from './kit.js'
import {scenes} from './scenes.js'
import {game, ui} from './state.js'

const canvas = document.querySelector('canvas'), screen = canvas.getContext('2d', {alpha: false})
const [sky, widgets] = [{alpha: false}, {}].map(options => new OffscreenCanvas(1, 1).getContext('2d', options))
let kit, width, height, unit

// The game is laid out in units, of which the screen has at least 360 by 640 either way up.
function resize() {
  unit = Math.min(Math.min(innerWidth, innerHeight) / 360, Math.max(innerWidth, innerHeight) / 640)
  width = innerWidth / unit
  height = innerHeight / unit
  for (const g of [screen, sky, widgets]) {
    g.canvas.width = Math.round(innerWidth * devicePixelRatio)
    g.canvas.height = Math.round(innerHeight * devicePixelRatio)
    g.scale(g.canvas.width / width, g.canvas.height / height)
  }
  drawSky(sky, width, height)
  redraw()
}

function redraw() {
  widgets.clearRect(0, 0, width, height)
  kit = new Kit(widgets, width, height)
  scenes[ui.scene](kit)
  if (ui.overlay) {
    kit.dim()
    ui.overlay(kit)
  }
}

function frame(milliseconds) {
  screen.drawImage(sky.canvas, 0, 0, width, height)
  drawDrift(screen, width, height, milliseconds / 1000)
  screen.drawImage(widgets.canvas, 0, 0, width, height)
  requestAnimationFrame(frame)
}

function tap(event) {
  const hit = kit.targets.findLast(target => target.holds(event.clientX / unit, event.clientY / unit))
  game.taps.push(hit?.name ?? 'stray')
  hit?.act()
  redraw()
}

function type(event) {
  if (!ui.focus || ui.overlay || event.ctrlKey || event.metaKey) return
  const owner = ui.focus == 'name' ? game : ui, letters = [...owner[ui.focus]]
  if (event.key == 'Backspace' && letters.length) letters.pop()
  else if ([...event.key].length == 1 && letters.length < 16) letters.push(event.key)
  else return
  owner[ui.focus] = letters.join('')
  redraw()
}

await document.fonts.load('20px Nunito')
resize()
addEventListener('resize', resize)
addEventListener('keydown', type)
canvas.addEventListener('pointerup', tap)
requestAnimationFrame(frame)
