// The pointer on the screen: hovering chooses, a click acts, and a drag cuts.

import {act, cut, hold, offer} from './actions.js'
import {$, place} from './dom.js'
import {onScreen} from './screen.js'
import {pointAt} from './spot.js'
import {state} from './state.js'

// slip is how far, in pixels of the window, a click may move without becoming a drag.
const slip = 6

const glass = $('glass')
let press

const between = (a, b) => [Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x) + 1, Math.max(a.y, b.y) + 1]

glass.onpointerdown = event => {
  if (event.button != 0 || event.ctrlKey || press || !state.view?.maps || state.status.busy) return
  glass.setPointerCapture(event.pointerId)
  pointAt(onScreen(event))
  press = {event, spot: state.spot, held: hold()}
}

glass.onpointermove = event => {
  if (!state.view) return
  if (!press) return pointAt(onScreen(event))
  press.dragging ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > slip
  if (!press.dragging) return
  place($('band'), between(press.spot, onScreen(event)), state.view).hidden = false
  pointAt(null)
}

glass.onpointerup = event => {
  if (!press) return
  const {spot, held, dragging} = press, to = onScreen(event)
  press = null
  if (dragging) cut(between(spot, to), {from: spot, to}, held)
  else act(spot, undefined, held)
}

export function abandonPress() {
  if (!press) return
  press.held.release()
  press = null
  $('band').hidden = true
}

glass.onpointercancel = abandonPress
glass.onpointerleave = () => $('prompt').open || pointAt(null)
glass.oncontextmenu = event => {
  event.preventDefault()
  abandonPress()
  if (state.spot) offer(state.spot)
}
